// `move` and `cull` with 128-bit vectors and no bitmap: the limit for the module's kernel.
// Usage: step SIZE STEPS. Prints the sum of the positions after 16 steps, then the milliseconds that STEPS more take.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef float lanes __attribute__((vector_size(16)));
typedef int mask __attribute__((vector_size(16)));

enum { X, Y, VX, VY, AX, AY, LIFE, COLUMNS };

static volatile float step_length = 1.0f / 64, far = 1e30f;

/** Returns how many bullets survive. */
__attribute__((noinline)) static int step(lanes *restrict all, int stride, int groups) {
  const float dt = step_length, limit = far;
  lanes *x = all + X * stride, *y = all + Y * stride, *vx = all + VX * stride, *vy = all + VY * stride;
  lanes *ax = all + AX * stride, *ay = all + AY * stride, *life = all + LIFE * stride;
  mask survivors = {0};
  for (int i = 0; i < groups; i++) {
    const lanes u = vx[i] + ax[i] * dt, v = vy[i] + ay[i] * dt;
    const lanes p = x[i] + u * dt, q = y[i] + v * dt, left = life[i] - dt;
    vx[i] = u, vy[i] = v, x[i] = p, y[i] = q, life[i] = left;
    survivors -= (left > 0) & (p >= -limit) & (p <= limit) & (q >= -limit) & (q <= limit);
  }
  return survivors[0] + survivors[1] + survivors[2] + survivors[3];
}

static double milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

int main(int count, char **arguments) {
  if (count != 3) return 2;
  const int size = atoi(arguments[1]), steps = atoi(arguments[2]), groups = size / 4, stride = (groups + 15) / 16 * 16 + 4;
  lanes *all = aligned_alloc(64, sizeof(lanes) * stride * COLUMNS);
  for (int i = 0; i < size; i++) {
    const float values[COLUMNS] = {i % 1024, i % 512, i % 255 - 127, i % 127 - 63, 0, 64, far};
    for (int column = 0; column < COLUMNS; column++) all[column * stride + i / 4][i % 4] = values[column];
  }

  for (int i = 0; i < 16; i++) step(all, stride, groups);
  double sum = 0;
  for (int i = 0; i < size; i++) sum += (double)all[X * stride + i / 4][i % 4] + all[Y * stride + i / 4][i % 4];

  const double start = milliseconds();
  for (int i = 0; i < steps; i++) {
    if (step(all, stride, groups) != size) return 1;
  }
  const double elapsed = milliseconds() - start;
  printf("%.17g %.9f %d\n", sum, elapsed, step(all, stride, groups));
  return 0;
}
