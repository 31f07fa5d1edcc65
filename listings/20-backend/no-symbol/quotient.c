long long quotient(long long a, long long b) { return a / b; }
