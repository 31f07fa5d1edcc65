int three(int a, int b, int c) { return a + b + c; }
int biased(int a, int b) { return a + b + 7; }
