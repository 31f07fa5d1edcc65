; llc -mtriple=hexagon-linux-musl -mcpu=hexagonv68 -mattr=+hvxv68,+hvx-length128b,+hvx-qfloat hexagon-hvx-equal.ll
;
; Each function compares bits, with `vcmp.eq(v0.w,v1.w)` or `vcmp.eq(v0.h,v1.h)`. Under qemu-hexagon, in a lane:
;   equal(NaN, NaN)                 right: false  got: true
;   equal(+0.0, -0.0)               right: true   got: false
;   unordered_or_equal(+0.0, -0.0)  right: true   got: false
;   equal_no_nans(+0.0, -0.0)       right: true   got: false
;   equal_halves(+0.0, -0.0)        right: true   got: false
;   unequal(+0.0, -0.0)             right: false  got: true
; `both` shows a form that accumulates, `q0 &= vcmp.eq(v0.w,v2.w)`, and was read and not run.

define <32 x i32> @equal(<32 x float> %a, <32 x float> %b) {
  %c = fcmp oeq <32 x float> %a, %b
  %r = sext <32 x i1> %c to <32 x i32>
  ret <32 x i32> %r
}

define <32 x i32> @unordered_or_equal(<32 x float> %a, <32 x float> %b) {
  %c = fcmp ueq <32 x float> %a, %b
  %r = sext <32 x i1> %c to <32 x i32>
  ret <32 x i32> %r
}

define <32 x i32> @unequal(<32 x float> %a, <32 x float> %b) {
  %c = fcmp one <32 x float> %a, %b
  %r = sext <32 x i1> %c to <32 x i32>
  ret <32 x i32> %r
}

define <32 x i32> @equal_no_nans(<32 x float> %a, <32 x float> %b) {
  %c = fcmp nnan oeq <32 x float> %a, %b
  %r = sext <32 x i1> %c to <32 x i32>
  ret <32 x i32> %r
}

define <64 x i16> @equal_halves(<64 x half> %a, <64 x half> %b) {
  %c = fcmp oeq <64 x half> %a, %b
  %r = sext <64 x i1> %c to <64 x i16>
  ret <64 x i16> %r
}

define <32 x i32> @both(<32 x float> %a, <32 x float> %b, <32 x float> %x) {
  %c = fcmp oeq <32 x float> %a, %b
  %d = fcmp oeq <32 x float> %a, %x
  %e = and <32 x i1> %c, %d
  %r = sext <32 x i1> %e to <32 x i32>
  ret <32 x i32> %r
}
