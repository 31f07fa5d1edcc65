; llc -mtriple=hexagon-linux-musl -mcpu=hexagonv68 -mattr=+hvxv68,+hvx-length128b,+hvx-qfloat hexagon-hvx-min.ll
; llc -mtriple=hexagon-linux-musl -mcpu=hexagonv68 -mattr=+hvxv68,+hvx-length128b,+hvx-ieee-fp,-hvx-qfloat hexagon-hvx-min.ll
;
; Read, not run. All three functions are the same `vmin` (with the second command, `vfmin`), so they cannot all be right.
;   chosen(NaN, 1.0)            right: NaN    minimum(NaN, 1.0)    right: 1.0
;   chosen_no_nans(+0.0, -0.0)  right: +0.0   minimum(+0.0, -0.0)  right: -0.0

define <32 x float> @chosen(<32 x float> %a, <32 x float> %b) {
  %c = fcmp ogt <32 x float> %a, %b
  %r = select <32 x i1> %c, <32 x float> %b, <32 x float> %a
  ret <32 x float> %r
}

define <32 x float> @chosen_no_nans(<32 x float> %a, <32 x float> %b) {
  %c = fcmp nnan ogt <32 x float> %a, %b
  %r = select <32 x i1> %c, <32 x float> %b, <32 x float> %a
  ret <32 x float> %r
}

define <32 x float> @minimum(<32 x float> %a, <32 x float> %b) {
  %r = call <32 x float> @llvm.minimumnum.v32f32(<32 x float> %a, <32 x float> %b)
  ret <32 x float> %r
}
