void right_unsigned(unsigned char *p) { *p >>= 3; }
