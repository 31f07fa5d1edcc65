int mul_add(int a, int b, int c) {
  return a * b + c;
}
