// Loops over bytes, with more values alive than there are registers.
#include <stdio.h>
#include <string.h>

static unsigned crc(const char *text) {
  unsigned state = ~0u;
  for (size_t i = 0; i < strlen(text); ++i) {
    state ^= text[i];
    for (int bit = 0; bit < 8; ++bit)
      state = state >> 1 ^ (state & 1 ? 0xedb88320 : 0);
  }
  return ~state;
}

int main(void) {
  unsigned lanes[32], sum = 0;
  for (int i = 0; i < 32; ++i)
    lanes[i] = crc(&"The ISel Pattern Book"[i % 20]);
  for (int round = 0; round < 50; ++round)
#pragma clang loop unroll(full)
    for (int i = 0; i < 32; ++i)
      lanes[i] += lanes[(i + 1) % 32] ^ lanes[(i + 13) % 32] >> 3;
  for (int i = 0; i < 32; ++i)
    sum ^= lanes[i];
  printf("%08x %08x\n", crc("123456789"), sum);
  return 0;
}
