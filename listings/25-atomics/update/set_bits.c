int set_bits(int *p, int bits) {
  return __atomic_fetch_or(p, bits, __ATOMIC_RELAXED);
}
