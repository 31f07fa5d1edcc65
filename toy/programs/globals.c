// Globals in each section, and pointers among them.
#include <stdio.h>

struct Link { const char *name; struct Link *next; };
struct Link last = {"last", 0}, middle = {"middle", &last}, first = {"first", &middle};
static const short squares[] = {0, 1, 4, 9, 16};
int far[3000];

static int ticket(void) {
  static int next = 100;
  return next++;
}

int main(void) {
  for (struct Link *link = &first; link; link = link->next) {
    int number = ticket();
    far[2999] += squares[number % 5];
    printf("%s %d %d\n", link->name, number, far[2999]);
  }
  return 0;
}
