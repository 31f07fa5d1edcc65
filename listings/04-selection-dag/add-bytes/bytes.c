unsigned char bytes(unsigned char a, unsigned char b) { return a + b; }
