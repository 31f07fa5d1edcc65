// Bit-fields, and a packed structure whose words are not aligned.
#include <stdio.h>

struct Flags { unsigned kind : 3; int level : 7; unsigned rest : 22; } flags = {5, -20, 99};
struct __attribute__((packed)) Wire { char tag; unsigned word; short half; } wire = {1, 0x11223344, -2};

int main(void) {
  for (int i = 0; i < 6; ++i) {
    flags.kind += 3;
    flags.level -= 25;
    wire.word = wire.word << 4 ^ flags.rest++;
    wire.half *= 9;
    printf("%d %d %d %x %d\n", flags.kind, flags.level, flags.rest, wire.word, wire.half);
  }
  return 0;
}
