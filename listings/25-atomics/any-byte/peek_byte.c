int peek_byte(unsigned char *p) {
  return __atomic_load_n(p, __ATOMIC_RELAXED);
}
