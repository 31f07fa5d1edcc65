int low_short(int a) { return (short)a; }
