// `printf` knows %d, %u, %x, %c and %s, with `l`, `ll` or `z`, a width, and `0` or `-`.
int printf(const char *format, ...);
int puts(const char *text);
int putchar(int c);
