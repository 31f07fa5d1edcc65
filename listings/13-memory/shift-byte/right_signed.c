void right_signed(signed char *p) { *p >>= 3; }
