# Where a program starts, and its two calls of Linux, which QEMU stands in for.

  .text
  .globl _start, _exit, write
_start:
  lw x10, 0(x2)
  addi x11, x2, 4
  call __start
_exit:
  li x17, 93
  ecall
write:
  li x17, 64
  ecall
  ret
