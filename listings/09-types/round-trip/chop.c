float chop(float a) { return (int)a; }
