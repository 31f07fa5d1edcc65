unsigned left1(unsigned a) { return a << 1 | a >> 31; }
