int step(int);
int once(int a) { return step(a) + 1; }
