int scale(int n, float by);
int twice(int n, float by) { return scale(n, by) + n; }
