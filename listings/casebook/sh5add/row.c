struct row { int cells[8]; };
struct row *row(struct row *p, int i) { return p + i; }
