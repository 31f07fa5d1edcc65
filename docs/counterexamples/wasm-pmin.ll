; llc -mtriple=wasm32 -mattr=+simd128 wasm-pmin.ll
;
; Emits `f32x4.pmin` and `f32x4.pmax`. Under Node, in a lane:
;   le(-0.0, +0.0)  right: -0.0  got: +0.0
;   ge(-0.0, +0.0)  right: -0.0  got: +0.0

define <4 x float> @le(<4 x float> %a, <4 x float> %b) {
  %c = fcmp ole <4 x float> %a, %b
  %r = select <4 x i1> %c, <4 x float> %a, <4 x float> %b
  ret <4 x float> %r
}

define <4 x float> @ge(<4 x float> %a, <4 x float> %b) {
  %c = fcmp oge <4 x float> %a, %b
  %r = select <4 x i1> %c, <4 x float> %a, <4 x float> %b
  ret <4 x float> %r
}
