int sum(int a, int b) { return (a + b) >> 1; }
