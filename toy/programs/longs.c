// Integers of 64 bits, which Toy holds in two registers.
#include <stdio.h>

unsigned long long values[] = {1, 0xffffffff, 0x100000000, 0x123456789abcdef0, 0x8000000000000001, -1ull};

int main(void) {
  for (int i = 0; i < 6; ++i)
    for (int j = 0; j < 6; ++j) {
      unsigned long long a = values[i], b = values[j];
      long long s = a, t = b;
      printf("%llx %llx %llx %llx %llx ", a + b, a - b, a * b, a << (j * 11), (unsigned long long)(s >> (j * 11)));
      printf("%llu %llu %lld %lld %d %d\n", a / b, a % b, s / t, s % t, a < b, s < t);
    }
  return 0;
}
