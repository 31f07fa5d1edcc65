int apart(int a, int b, int c) {
  do c = (c ^ 1) + a * b; while (c < 0);
  return c;
}
