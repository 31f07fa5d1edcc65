; llc -mtriple=mipsel-linux-gnu -mcpu=mips32r6 mips-r6-compare.ll
;
; Emits `cmp.le` for > and `cmp.lt` for >=, each with its operands swapped. Under qemu-mipsel, at both widths:
;   gt(1.0, 1.0)  right: 0  got: 1
;   ge(1.0, 1.0)  right: 1  got: 0
; With -mattr=+micromips the comparisons are the same; that was read and not run.

define i32 @gt(float %a, float %b) {
  %c = fcmp nnan ogt float %a, %b
  %r = zext i1 %c to i32
  ret i32 %r
}

define i32 @ge(float %a, float %b) {
  %c = fcmp nnan oge float %a, %b
  %r = zext i1 %c to i32
  ret i32 %r
}

define i32 @gtd(double %a, double %b) {
  %c = fcmp nnan ogt double %a, %b
  %r = zext i1 %c to i32
  ret i32 %r
}

define i32 @ged(double %a, double %b) {
  %c = fcmp nnan oge double %a, %b
  %r = zext i1 %c to i32
  ret i32 %r
}
