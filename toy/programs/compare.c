// Each comparison, as a value, in a select and in a branch.
#include <stdio.h>

int values[] = {-2147483647 - 1, -1, 0, 1, 2147483647};

#define EACH(a, b) TRY(a == b) TRY(a != b) TRY(a < b) TRY(a <= b) TRY(a > b) TRY(a >= b)
#define TRY(test)                                                                                  \
  printf("%d%d", test, test ? i + 5 : j);                                                          \
  if (test)                                                                                        \
    putchar('!');

int main(void) {
  for (int i = 0; i < 5; ++i)
    for (int j = 0; j < 5; ++j) {
      EACH(values[i], values[j])
      EACH((unsigned)values[i], (unsigned)values[j])
      putchar('\n');
    }
  return 0;
}
