int wraps(unsigned a, unsigned b) { return (int)(a + b) >> 1; }
