int *next(int *p, int *out) {
  *out = *p++;
  return p;
}
