// Arithmetic and conversions of `float`, printed by their bits.
#include <stdio.h>
#include <string.h>

float values[] = {0.0f, -0.0f, 1.5f, -2.25f, 1e-40f, 16777216.0f, 0.1f};

static unsigned bits(float x) {
  unsigned n;
  memcpy(&n, &x, sizeof n);
  return n;
}

int main(void) {
  for (int i = 0; i < 7; ++i)
    for (int j = 2; j < 7; ++j) {
      float a = values[i], b = values[j];
      printf("%x %x %x %x %x ", bits(a + b), bits(a - b), bits(a * b), bits(a / b), bits(-a));
      printf("%d %u %x %x\n", (int)(a * 3.5f), (unsigned)__builtin_fabsf(b), bits(i - j), bits(0xfffffff0u + j));
    }
  return 0;
}
