int carries(unsigned a, unsigned b) {
  unsigned sum;
  return __builtin_add_overflow(a, b, &sum);
}
