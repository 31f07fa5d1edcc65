int mirrored(int a, int b) {
  do a *= a; while (a * b == a + b);
  return a;
}
