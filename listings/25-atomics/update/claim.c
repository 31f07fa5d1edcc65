int claim(int *p, int expected, int value) {
  return __atomic_compare_exchange_n(p, &expected, value, 0,
                                     __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}
