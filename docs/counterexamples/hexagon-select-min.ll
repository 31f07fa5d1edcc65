; llc -mtriple=hexagon-linux-musl -mcpu=hexagonv67 hexagon-select-min.ll
;
; Each function is one `sfmin`, `sfmax`, `dfmin` or `dfmax`. Under qemu-hexagon, all eight:
;   f(NaN, 1.0)  right: NaN  got: 1.0

define float @ogt_f32(float %a, float %b) {
  %c = fcmp ogt float %a, %b
  %r = select i1 %c, float %b, float %a
  ret float %r
}

define float @oge_f32(float %a, float %b) {
  %c = fcmp oge float %a, %b
  %r = select i1 %c, float %b, float %a
  ret float %r
}

define float @olt_f32(float %a, float %b) {
  %c = fcmp olt float %a, %b
  %r = select i1 %c, float %b, float %a
  ret float %r
}

define float @ole_f32(float %a, float %b) {
  %c = fcmp ole float %a, %b
  %r = select i1 %c, float %b, float %a
  ret float %r
}

define double @ogt_f64(double %a, double %b) {
  %c = fcmp ogt double %a, %b
  %r = select i1 %c, double %b, double %a
  ret double %r
}

define double @oge_f64(double %a, double %b) {
  %c = fcmp oge double %a, %b
  %r = select i1 %c, double %b, double %a
  ret double %r
}

define double @olt_f64(double %a, double %b) {
  %c = fcmp olt double %a, %b
  %r = select i1 %c, double %b, double %a
  ret double %r
}

define double @ole_f64(double %a, double %b) {
  %c = fcmp ole double %a, %b
  %r = select i1 %c, double %b, double %a
  ret double %r
}
