int apart(int a, int b, int c) {
  do c = c + a * b; while (c < 0);
  return c;
}
