// As much of the C library as the programs use, and what legalization calls. Toy compiles it too.

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int write(int file, const void *bytes, size_t count);
_Noreturn void _exit(int status);
int main(int count, char **arguments);

// The linker lists the constructors and the destructors between these.
extern void (*__init_array_start[])(void), (*__init_array_end[])(void);
extern void (*__fini_array_start[])(void), (*__fini_array_end[])(void);

void exit(int status) {
  for (void (**last)(void) = __fini_array_end; last > __fini_array_start;)
    (*--last)();
  _exit(status);
}

void __start(int count, char **arguments) {
  for (void (**next)(void) = __init_array_start; next < __init_array_end;)
    (*next++)();
  exit(main(count, arguments));
}

void *memmove(void *to, const void *from, size_t count) {
  for (size_t done = 0; done < count; ++done) {
    size_t at = (uintptr_t)to < (uintptr_t)from ? done : count - 1 - done;
    ((char *)to)[at] = ((const char *)from)[at];
  }
  return to;
}

void *memcpy(void *to, const void *from, size_t count) { return memmove(to, from, count); }

void *memset(void *to, int byte, size_t count) {
  while (count > 0)
    ((char *)to)[--count] = byte;
  return to;
}

int memcmp(const void *a, const void *b, size_t count) {
  const unsigned char *left = a, *right = b;
  for (; count > 0; --count, ++left, ++right)
    if (*left != *right)
      return *left - *right;
  return 0;
}

size_t strlen(const char *text) {
  size_t length = 0;
  while (text[length])
    ++length;
  return length;
}

// Long division, one bit at a time.
uint64_t __udivdi3(uint64_t n, uint64_t by) {
  uint64_t rest = 0;
  for (int bit = 0; bit < 64; ++bit) {
    int overflows = rest >> 63;
    rest = rest << 1 | n >> 63;
    n <<= 1;
    if (overflows || rest >= by) {
      rest -= by;
      n |= 1;
    }
  }
  return n;
}

static uint64_t magnitude(int64_t n) { return n < 0 ? -(uint64_t)n : n; }

int64_t __divdi3(int64_t n, int64_t by) {
  uint64_t quotient = __udivdi3(magnitude(n), magnitude(by));
  return (n < 0) != (by < 0) ? -quotient : quotient;
}

uint64_t __umoddi3(uint64_t n, uint64_t by) { return n - __udivdi3(n, by) * by; }
int64_t __moddi3(int64_t n, int64_t by) { return n - (uint64_t)__divdi3(n, by) * by; }

// For a Toy with no divider.
uint32_t __udivsi3(uint32_t n, uint32_t by) { return __udivdi3(n, by); }
int32_t __divsi3(int32_t n, int32_t by) { return __divdi3(n, by); }
uint32_t __umodsi3(uint32_t n, uint32_t by) { return __umoddi3(n, by); }
int32_t __modsi3(int32_t n, int32_t by) { return __moddi3(n, by); }

// A shift of 64 bits by a variable is a call of one of these, so they shift only by constants.
uint64_t __ashldi3(uint64_t n, int by) { return by ? __ashldi3(n << 1, by - 1) : n; }
uint64_t __lshrdi3(uint64_t n, int by) { return by ? __lshrdi3(n >> 1, by - 1) : n; }
int64_t __ashrdi3(int64_t n, int by) { return by ? __ashrdi3(n >> 1, by - 1) : n; }

int putchar(int c) {
  char byte = c;
  return write(1, &byte, 1) == 1 ? (unsigned char)c : -1;
}

int puts(const char *text) { return printf("%s\n", text); }

// Writes the digits so that they end at `end`, and gives their start.
static char *digits(char *end, uint64_t n, unsigned base) {
  do
    *--end = "0123456789abcdef"[n % base];
  while (n /= base);
  return end;
}

int printf(const char *format, ...) {
  va_list rest;
  va_start(rest, format);
  int count = 0;
  for (; *format; ++format) {
    if (*format != '%' || *++format == '%') {
      count += write(1, format, 1);
      continue;
    }
    char flag = *format == '0' || *format == '-' ? *format++ : ' ', room[24] = {0};
    int width = 0, longs = 0;
    while (*format >= '0' && *format <= '9')
      width = width * 10 + *format++ - '0';
    for (; *format == 'l' || *format == 'z'; ++format)
      ++longs;

    const char *text = room, *sign = "";
    if (*format == 's') {
      text = va_arg(rest, const char *);
    } else if (*format == 'c') {
      room[0] = va_arg(rest, int);
    } else if (*format == 'd') {
      int64_t n = longs == 2 ? va_arg(rest, int64_t) : va_arg(rest, int);
      sign = n < 0 ? "-" : "";
      text = digits(room + 23, magnitude(n), 10);
    } else if (*format == 'u' || *format == 'x') {
      text = digits(room + 23, longs == 2 ? va_arg(rest, uint64_t) : va_arg(rest, unsigned), *format == 'x' ? 16 : 10);
    } else {
      static const char complaint[] = "printf: Toy's library lacks the conversion that starts here: ";
      write(2, complaint, sizeof complaint - 1);
      write(2, format, strlen(format));
      __builtin_trap();
    }

    int padding = width - strlen(sign) - strlen(text);
    for (; flag == ' ' && padding > 0; --padding)
      count += write(1, " ", 1);
    count += write(1, sign, strlen(sign));
    for (; flag == '0' && padding > 0; --padding)
      count += write(1, "0", 1);
    count += write(1, text, strlen(text));
    for (; padding > 0; --padding)
      count += write(1, " ", 1);
  }
  va_end(rest);
  return count;
}
