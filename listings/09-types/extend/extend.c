long byte(long a) { return (signed char)a; }
long half(long a) { return (short)a; }
