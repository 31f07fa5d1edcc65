long word(long a) { return (int)a; }
