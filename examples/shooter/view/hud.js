const number = new Intl.NumberFormat("en-US");

function setText(id, text) {
  const element = document.getElementById(id);
  if (element.textContent !== text) element.textContent = text;
}

export function showMessage(text) {
  setText("message", text);
  document.getElementById("message").hidden = !text;
}

export function showGame({ score, grazes, lives, bombs, squads }) {
  setText("score", number.format(score));
  setText("grazes", number.format(grazes));
  setText("lives", "▲ ".repeat(lives));
  setText("bombs", "● ".repeat(bombs));
  setText("wave", `${squads.wave}`);
  showMessage(lives > 0 ? "" : "Game over. Press X or Bomb to play again.");
}

export function showLoad(bullets, milliseconds) {
  setText("bullets", number.format(bullets));
  setText("time", milliseconds.toFixed(2));
}

export function showControls(form) {
  for (const mode of ["game", "stress"]) document.getElementById(mode).hidden = form.mode.value !== mode;
  form.wanted.value = number.format(form.count.valueAsNumber);
  showMessage("");
}
