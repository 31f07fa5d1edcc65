# Toy's own instructions, in terms of RISC-V's. The compiler leaves x31 to them.

.macro madd rd, a, b, c
  mul x31, \a, \b
  add \rd, x31, \c
.endm

.macro mullh lo, hi, a, b
  mulh x31, \a, \b
  mul \lo, \a, \b
  mv \hi, x31
.endm

.macro fadd rd, a, b
  fadd.s \rd, \a, \b
.endm

.macro ftrunc.w rd, a
  fcvt.w.s \rd, \a, rtz
.endm

.macro ftrunc.wu rd, a
  fcvt.wu.s \rd, \a, rtz
.endm

.macro amoswap old, at, value
  amoswap.w \old, \value, (\at)
.endm

.macro amoadd old, at, value
  amoadd.w \old, \value, (\at)
.endm

.macro cas old, at, expected, value
1:
  lr.w \old, (\at)
  bne \old, \expected, 2f
  sc.w x31, \value, (\at)
  bnez x31, 1b
2:
.endm
