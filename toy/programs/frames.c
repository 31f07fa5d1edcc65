// A frame too large for a 12-bit offset, and one whose size is not fixed.
#include <stdio.h>

__attribute__((noinline)) int primes_below(int limit) {
  char is_composite[6000] = {0};
  int count = 0;
  for (int n = 2; n < limit; ++n) {
    count += !is_composite[n];
    for (int multiple = 2 * n; multiple < limit; multiple += n)
      is_composite[multiple] = 1;
  }
  return count;
}

__attribute__((noinline)) void triangle(int rows) {
  int row[rows];
  for (int i = 0; i < rows; ++i) {
    row[i] = 1;
    for (int j = i - 1; j > 0; --j)
      row[j] += row[j - 1];
    printf("%d %d\n", i, row[i / 2]);
  }
}

int main(void) {
  triangle(9);
  printf("%d\n", primes_below(6000));
  return 0;
}
