#include <stdio.h>

__attribute__((noinline)) unsigned add_saturating(unsigned a, unsigned b) {
  return __builtin_elementwise_add_sat(a, b);
}

__attribute__((noinline)) unsigned sub_saturating(unsigned a, unsigned b) {
  return __builtin_elementwise_sub_sat(a, b);
}

unsigned values[] = {0, 1, 2, 1000, 0x7fffffff, 0x80000000, 0x9e3779b9, 0xfffffffe, 0xffffffff};

int main(void) {
  for (int i = 0; i < 9; ++i)
    for (int j = 0; j < 9; ++j) {
      unsigned a = values[i], b = values[j];
      printf("%x + %x = %x\n", a, b, add_saturating(a, b));
      printf("%x - %x = %x\n", a, b, sub_saturating(a, b));
    }
  return 0;
}
