void copy(char *to, char *from) { *to = *from + 1; }
