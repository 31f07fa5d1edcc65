int pick(int a, int b, int yes, int no) { return a < b ? yes : no; }
