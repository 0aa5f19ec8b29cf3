// Patterns to start from. `age` counts itself here, and `look` is a shape's number plus a hue from 0 to 1.
export const PRESETS = {
  "A wobble": `const sway = cos(age * PI / 20) * 0.9
x -= vy * sway
y += vx * sway`,

  "An orbit round a moving owner": `if (owner && age < 90) {
  const angle = phase + age * 0.03
  x = owner.x + cos(angle) * age
  y = owner.y + sin(angle) * age
  vx = cos(angle) * 2
  vy = sin(angle) * 2
}`,

  "Easing to a speed": `const speed = hypot(vx, vy)
if (age > 30 && speed > 0) {
  const gain = mix(speed, 0.4, 0.02) / speed
  vx *= gain
  vy *= gain
}`,

  "An emitter": `// notify() turns a bullet into a ring of six.
if (age == 80 && random() < 0.1) notify()`,

  "A magnet": `const dx = playerX - x, dy = playerY - y
const distance = sqrt(dx * dx + dy * dy)
if (distance < 8) release()
else if (distance < 200) {
  vx = vx * 0.9 + dx / distance
  vy = vy * 0.9 + dy / distance
}`,

  "A slow zone": `if (hypot(x - playerX, y - playerY) < 64) {
  x -= vx * 0.75
  y -= vy * 0.75
}`,

  "Fading by age": `radius = 2 * clamp(min(age / 8, (240 - age) / 60), 0, 1)
if (age >= 240) release()`,

  "Random spread": `if (age == 1) {
  const angle = atan2(vy, vx) + (random() - 0.5) * 0.6
  const speed = hypot(vx, vy) * mix(0.6, 1.4, random())
  vx = cos(angle) * speed
  vy = sin(angle) * speed
}`,
};
