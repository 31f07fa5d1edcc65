// Operations that Toy lacks, and that legalization expands.
#include <stdint.h>
#include <stdio.h>

uint32_t values[] = {1, 0x80, 0x12345678, 0x80000000, 0xffff0000};

int main(void) {
  for (int i = 0; i < 5; ++i) {
    uint32_t n = values[i];
    printf("%d %d %d %x ", __builtin_popcount(n), __builtin_clz(n), __builtin_ctz(n), __builtin_bswap32(n));
    uint32_t sum;
    int carries = __builtin_add_overflow(n, n, &sum);
    printf("%x %u %d %u %d\n", n << (i + 1) | n >> (31 - i), n / 10, (int32_t)n / 7, sum, carries);
  }
  return 0;
}
