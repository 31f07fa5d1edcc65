int apply(int (*f)(void)) { return f(); }
