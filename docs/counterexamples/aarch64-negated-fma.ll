; llc -mtriple=aarch64-linux-gnu -mattr=+fullfp16 aarch64-negated-fma.ll
;
; Each function is one `fnmadd`. Under qemu-aarch64, at each width:
;   negated(1, 1, -1)  right: -0.0  got: +0.0

define double @negated_f64(double %a, double %b, double %c) {
  %sum = call double @llvm.fma.f64(double %a, double %b, double %c)
  %r = fneg double %sum
  ret double %r
}

define float @negated_f32(float %a, float %b, float %c) {
  %sum = call float @llvm.fma.f32(float %a, float %b, float %c)
  %r = fneg float %sum
  ret float %r
}

define half @negated_f16(half %a, half %b, half %c) {
  %sum = call half @llvm.fma.f16(half %a, half %b, half %c)
  %r = fneg half %sum
  ret half %r
}
