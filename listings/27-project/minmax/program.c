#include <stdio.h>

#define COUNT 1000
int samples[COUNT];

int main(void) {
  unsigned noise = 1;
  for (int i = 0; i < COUNT; i++) {
    noise = noise * 1103515245 + 12345;
    samples[i] = (int)noise >> 20;
  }

  int total = 0;
  unsigned least = -1, most = 0;
  for (int i = 0; i < COUNT; i++) {
    int x = samples[i];
    unsigned bits = x;
    least = bits < least ? bits : least;
    most = bits > most ? bits : most;
    x = x < -1500 ? -1500 : x;
    x = x > 1500 ? 1500 : x;
    total += x;
  }
  printf("total %d, bits from %x to %x\n", total, least, most);
  return 0;
}
