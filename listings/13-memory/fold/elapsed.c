int elapsed(volatile int *clock) { int start = *clock; return *clock - start; }
