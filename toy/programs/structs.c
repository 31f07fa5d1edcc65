// Structures passed, returned and copied, in registers and in memory.
#include <stdio.h>

struct Point { short x, y; };
struct Mixed { float weight; int count; };
struct Big { char tag; long long total; int rows[9]; };

__attribute__((noinline)) struct Point flip(struct Point p) { return (struct Point){p.y, -p.x}; }
__attribute__((noinline)) struct Mixed twice(struct Mixed m) { return (struct Mixed){m.weight * 2, m.count * 2}; }

__attribute__((noinline)) struct Big summed(struct Big big) {
  for (int i = 0; i < 9; ++i)
    big.total += big.rows[i];
  ++big.tag;
  return big;
}

int main(void) {
  struct Point p = flip((struct Point){3, -4});
  struct Mixed m = twice((struct Mixed){2.5f, 7});
  struct Big before = {'a', 1ll << 40, {1, 2, 3, 4, 5, 6, 7, 8, 9}}, after = summed(before);
  printf("%d %d %d %d %c %lld %c %lld\n", p.x, p.y, (int)m.weight, m.count, before.tag, before.total, after.tag, after.total);
  return 0;
}
