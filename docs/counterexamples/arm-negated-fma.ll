; llc -mtriple=armv8.2a-linux-gnueabihf -mattr=+fullfp16 arm-negated-fma.ll
;
; Each function is one `vfnma` or `vfnms`. Under qemu-arm, at each width:
;   negated(1, 1, -1)  right: -0.0  got: +0.0
;   twice(1, 1, 1)     right: -0.0  got: +0.0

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

define double @twice_f64(double %a, double %b, double %c) {
  %minus = fneg double %a
  %sum = call double @llvm.fma.f64(double %minus, double %b, double %c)
  %r = fneg double %sum
  ret double %r
}

define float @twice_f32(float %a, float %b, float %c) {
  %minus = fneg float %a
  %sum = call float @llvm.fma.f32(float %minus, float %b, float %c)
  %r = fneg float %sum
  ret float %r
}

define half @twice_f16(half %a, half %b, half %c) {
  %minus = fneg half %a
  %sum = call half @llvm.fma.f16(half %minus, half %b, half %c)
  %r = fneg half %sum
  ret half %r
}
