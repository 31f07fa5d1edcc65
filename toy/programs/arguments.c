// More arguments than there are registers for.
#include <stdio.h>

__attribute__((noinline)) long long weigh(int a, char b, short c, int d, int e, int f, int g, long long h, int i,
                                          signed char j, long long k) {
  return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i + 10 * j + 11 * k;
}

__attribute__((noinline)) float blend(float a, float b, float c, float d, float e, float f, float g, float h, float i,
                                      float j) {
  return a - b + c - d + e - f + g - h + i * j;
}

int main(void) {
  printf("%lld\n", weigh(1, 2, -3, 4, 5, 6, 7, 1ll << 35, 9, -10, -(1ll << 33)));
  printf("%d\n", (int)blend(1, 2, 3, 4, 5, 6, 7, 8, 9.5f, 10));
  return 0;
}
