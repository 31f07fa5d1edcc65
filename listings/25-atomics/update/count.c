int count(int *p, int n) {
  return __atomic_fetch_add(p, n, __ATOMIC_RELAXED);
}
