int keep_if(int a, int c) { return c ? a : 0; }
