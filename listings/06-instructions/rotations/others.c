unsigned gap(unsigned a) { return a >> 5 | a << 28; }
unsigned two(unsigned a, unsigned b) { return a >> 5 | b << 27; }
unsigned sign(int a) { return a >> 5 | (unsigned)a << 27; }
