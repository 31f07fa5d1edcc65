// A dense `switch`, which takes a jump table, and a sparse one.
#include <stdio.h>

__attribute__((noinline)) int step(int code, int n) {
  switch (code) {
  case 0: return n + 3;
  case 1: n *= 5; // and on
  case 2: return n - 1;
  case 3: return n << 2;
  case 4: return -n;
  case 6: return n ^ 0x55;
  case 1000: return n / 3;
  case -70000: return 1;
  default: return n;
  }
}

int main(void) {
  int codes[] = {0, 1, 2, 3, 4, 5, 6, 1000, 7, -70000}, n = 10;
  for (int i = 0; i < 10; ++i)
    printf("%d\n", n = step(codes[i], n));
  return 0;
}
