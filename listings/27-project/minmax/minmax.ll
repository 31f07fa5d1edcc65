; ON-LABEL: smaller:
; ON: minu x10, x10, x11
; OFF-LABEL: smaller:
; OFF-NOT: minu
; OFF: bltu
; OFF-NOT: minu
define i32 @smaller(i32 %a, i32 %b) {
  %r = call i32 @llvm.umin.i32(i32 %a, i32 %b)
  ret i32 %r
}
