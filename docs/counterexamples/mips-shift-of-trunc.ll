; llc -mtriple=mips64-linux-gnuabi64 mips-shift-of-trunc.ll
;
; Emits `dsrl $1, $4, 24` and `andi $2, $1, 261`. Under qemu-mips64:
;   field(-1)  right: 5  got: 261
; The bitcast makes the mask an opaque constant. With a plain 261, the combiner cuts the mask down to 5,
; and the code is right.

define i32 @field(i64 %x) {
  %mask = bitcast i32 261 to i32
  %word = trunc i64 %x to i32
  %down = lshr i32 %word, 24
  %r = and i32 %down, %mask
  ret i32 %r
}
