// A function with `...`.
#include <stdarg.h>
#include <stdio.h>

static long long total(const char *kinds, ...) {
  va_list rest;
  va_start(rest, kinds);
  long long sum = 0;
  for (; *kinds; ++kinds)
    sum = sum * 3 + (*kinds == 'l' ? va_arg(rest, long long) : va_arg(rest, int));
  va_end(rest);
  return sum;
}

int main(void) {
  printf("%lld %lld\n", total("ililli", 1, 1ll << 40, -3, 4ll, -5ll, 6), total(""));
  return 0;
}
