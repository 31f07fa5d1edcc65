int not_less(float a, float b) { return !(a < b); }
