; llc -mtriple=riscv32 -mattr=+xcvalu riscv-clip.ll
;
; right: the form with the bound in a register
; got:   `cv.clip a0, a0, 32`, which llvm-mc rejects. With -filetype=obj it is encoded as `cv.clip a0, a0, 0`.

define i32 @clip(i32 %x) {
  %r = call i32 @llvm.riscv.cv.alu.clip(i32 %x, i32 2147483647)
  ret i32 %r
}

define i32 @clipu(i32 %x) {
  %r = call i32 @llvm.riscv.cv.alu.clipu(i32 %x, i32 2147483647)
  ret i32 %r
}
