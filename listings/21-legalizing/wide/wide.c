long long wide(long long a) { return a < 0 ? -a : a; }
