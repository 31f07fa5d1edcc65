int byte(signed char *p) { return *p; }
