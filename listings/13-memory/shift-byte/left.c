void left(unsigned char *p) { *p <<= 3; }
