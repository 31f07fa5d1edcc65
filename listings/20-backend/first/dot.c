#include <stdio.h>

__attribute__((noinline)) int dot(int a, int b, int c, int d) { return a * b + c * d; }

int main(void) {
  printf("%d\n", dot(2, 3, 4, 9));
  return 0;
}
