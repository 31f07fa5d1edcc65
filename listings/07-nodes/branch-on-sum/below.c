int below(int a, int b) {
  do a *= a; while ((unsigned)a + b < a * b);
  return a;
}
