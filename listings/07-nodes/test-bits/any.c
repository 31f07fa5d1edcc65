int until(int a) {
  do a *= a + 1; while ((a & 48) == 16);
  return a;
}
