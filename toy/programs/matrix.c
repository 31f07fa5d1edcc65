// Arrays of arrays.
#include <stdio.h>

int a[4][4], b[4][4], c[4][4];

int main(void) {
  for (int i = 0; i < 16; ++i) {
    a[i / 4][i % 4] = i * i - 40;
    b[i % 4][i / 4] = 7 - i;
  }
  for (int i = 0; i < 4; ++i)
    for (int j = 0; j < 4; ++j)
      for (int k = 0; k < 4; ++k)
        c[i][j] += a[i][k] * b[k][j];
  for (int i = 0; i < 4; ++i)
    printf("%6d %6d %6d %6d\n", c[i][0], c[i][1], c[i][2], c[i][3]);
  return 0;
}
