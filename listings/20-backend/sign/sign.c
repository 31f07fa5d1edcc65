int negative(int a, int yes, int no) { return a < 0 ? yes : no; }
int pick(int a, int b, int yes, int no) { return a < b ? yes : no; }
