int tag(int a) { return a * 4 + 1; }
