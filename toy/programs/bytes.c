// Integers of 8 and 16 bits: extensions, truncations and wrapping.
#include <stdint.h>
#include <stdio.h>

int8_t small[] = {-128, -1, 0, 127};
uint16_t wide[] = {0, 255, 32768, 65535};

int main(void) {
  for (int i = 0; i < 4; ++i) {
    uint8_t low = wide[i] + small[i];
    int16_t product = wide[i] * small[i];
    small[i] >>= 1;
    printf("%u %d %d %d\n", low, product, small[i], (int8_t)wide[i] < small[i]);
  }
  return 0;
}
