; llc -mtriple=hexagon-linux-musl -mcpu=hexagonv68 -mattr=+hvxv68,+hvx-length128b,+hvx-qfloat hexagon-hvx-greater.ll
;
; Read, not run. The two functions compile to the same code, around `vcmp.gt(v0.sf,v1.sf)`, so one is wrong.
;   ordered(NaN, 1.0)    right: false
;   unordered(NaN, 1.0)  right: true

define <32 x i32> @ordered(<32 x float> %a, <32 x float> %b) {
  %c = fcmp ogt <32 x float> %a, %b
  %r = sext <32 x i1> %c to <32 x i32>
  ret <32 x i32> %r
}

define <32 x i32> @unordered(<32 x float> %a, <32 x float> %b) {
  %c = fcmp ugt <32 x float> %a, %b
  %r = sext <32 x i1> %c to <32 x i32>
  ret <32 x i32> %r
}
