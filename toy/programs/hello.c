// Strings, and calls before, in and after `main`.
#include <stdio.h>

__attribute__((constructor)) void first(void) { printf("before, %zu\n", sizeof(int)); }
__attribute__((destructor)) void last(void) { puts("after"); }

int main(void) {
  puts("Hello from Toy");
  printf("%d|%5d|%-5d|%05d|%x|%c|%s|100%%\n", -42, 42, 42, -42, 48879u, 'T', "end");
  return 0;
}
