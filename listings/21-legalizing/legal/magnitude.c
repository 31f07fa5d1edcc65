int magnitude(int a) { return a < 0 ? -a : a; }
