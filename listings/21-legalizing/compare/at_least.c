int at_least(int a, int b) { return a >= b; }
