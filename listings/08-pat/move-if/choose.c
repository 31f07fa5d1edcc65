int choose(int x, int y, int a, int b) { return x < y ? a : b; }
