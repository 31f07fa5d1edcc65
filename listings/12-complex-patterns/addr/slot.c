int slot(int a) { volatile int cell = a; return cell; }
