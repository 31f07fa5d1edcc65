long mul_add(long a, long b, long c) { return a * b + c; }
