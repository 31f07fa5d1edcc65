// Atomic loads, stores, updates and fences, of words and of less.
#include <stdio.h>

_Atomic int word = 5;
_Atomic unsigned char byte = 250;
_Atomic short half = -3;

int main(void) {
  int added = __c11_atomic_fetch_add(&word, 10, __ATOMIC_SEQ_CST);
  int swapped = __c11_atomic_exchange(&word, 0xf0, __ATOMIC_ACQ_REL);
  int masked = __c11_atomic_fetch_and(&word, 0x3c, __ATOMIC_RELAXED);
  __c11_atomic_thread_fence(__ATOMIC_SEQ_CST);
  int expected = 1;
  int first = __c11_atomic_compare_exchange_strong(&word, &expected, 77, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED);
  int second = __c11_atomic_compare_exchange_strong(&word, &expected, 77, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED);
  byte += 10;
  half = half * 100;
  half ^= 1;
  printf("%d %d %d %d %d %d %d %d\n", added, swapped, masked, first, second, word, byte, half);
  return 0;
}
