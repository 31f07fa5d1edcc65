// Calls through a pointer.
#include <stdio.h>

static int ascending(int a, int b) { return a < b; }
static int by_last_digit(int a, int b) { return a % 10 < b % 10; }
int (*orders[])(int, int) = {ascending, by_last_digit};

static void sort(int *all, int count, int (*precedes)(int, int)) {
  for (int i = 1; i < count; ++i)
    for (int j = i; j > 0 && precedes(all[j], all[j - 1]); --j) {
      int moved = all[j];
      all[j] = all[j - 1];
      all[j - 1] = moved;
    }
}

int main(void) {
  int all[] = {52, 7, 913, 40, 18, 261, 5, 99};
  for (int order = 0; order < 2; ++order) {
    sort(all, 8, orders[order]);
    for (int i = 0; i < 8; ++i)
      printf("%d%c", all[i], i < 7 ? ' ' : '\n');
  }
  return 0;
}
