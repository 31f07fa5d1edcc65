// A string, and a call.
#include <stdio.h>

int main(void) {
  puts("Hello from Toy");
  printf("%d|%5d|%-5d|%05d|%x|%c|%s|100%%\n", -42, 42, 42, -42, 48879u, 'T', "end");
  return 0;
}
