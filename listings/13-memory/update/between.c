void between(int *p, int *q) { int v = *p; *q = 0; *p = v + 1; }
