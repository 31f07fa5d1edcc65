define i1 @greater(float %a, float %b) {
  %r = fcmp nnan ogt float %a, %b
  ret i1 %r
}
