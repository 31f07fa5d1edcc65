// Functions that call themselves, and each other.
#include <stdio.h>

static int ackermann(int m, int n) { return m == 0 ? n + 1 : ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1)); }
static int is_odd(unsigned n);
static int is_even(unsigned n) { return n == 0 || is_odd(n - 1); }
static int is_odd(unsigned n) { return n != 0 && is_even(n - 1); }

static void hanoi(int discs, char from, char to, char spare) {
  if (discs == 0)
    return;
  hanoi(discs - 1, from, spare, to);
  printf("%c%c ", from, to);
  hanoi(discs - 1, spare, to, from);
}

int main(void) {
  hanoi(3, 'A', 'C', 'B');
  printf("%d %d\n", ackermann(2, 3), is_even(77));
  return 0;
}
