long both(long *p) { return p[0] + p[1]; }
