int unordered(float a, float b) { return __builtin_isunordered(a, b); }
