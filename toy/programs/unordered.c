// Comparisons of floats, with a NaN among them.
#include <stdio.h>

float values[] = {-1.0f, 0.0f, -0.0f, __builtin_inff(), __builtin_nanf("")};

int main(void) {
  for (int i = 0; i < 5; ++i)
    for (int j = 0; j < 5; ++j) {
      float a = values[i], b = values[j];
      printf("%d%d%d%d%d%d ", a == b, a != b, a < b, a <= b, a > b, a >= b);
      printf("%d%d%d%d ", !(a < b), !(a >= b), __builtin_isunordered(a, b), __builtin_islessgreater(a, b));
      printf("%d\n", (int)(a < b ? 2.5f * i : 3.5f * j));
    }
  return 0;
}
