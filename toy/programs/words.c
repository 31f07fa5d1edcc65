// Every operation on 32 bits, on the values at its edges.
#include <stdint.h>
#include <stdio.h>

uint32_t values[] = {0, 1, 7, 2047, 2048, 0x7fffffff, 0x80000001, 0xfffff800, 0xffffffff};

int main(void) {
  for (int i = 0; i < 9; ++i)
    for (int j = 1; j < 9; ++j) {
      uint32_t a = values[i], b = values[j];
      int32_t s = a, t = b;
      printf("%x %x %x %x %x %x ", a + b, a - b, a * b, a & ~b, a | ~b, ~(a ^ b));
      printf("%x %x %x %u %u %d %d\n", a << b % 32, a >> b % 32, s >> b % 32, a / b, a % b, s / t, s % t);
    }
  return 0;
}
