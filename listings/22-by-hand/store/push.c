int *push(int *p, int v) {
  *p++ = v;
  return p;
}
