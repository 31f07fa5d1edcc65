void escape(int *volatile *p) { int cell[4]; *p = &cell[2]; }
