unsigned arm_crc(unsigned a, unsigned b) { return __builtin_arm_crc32w(a, b); }
