define i32 @less(float %a, float %b) {
  %less = fcmp nnan olt float %a, %b
  %wide = zext i1 %less to i32
  ret i32 %wide
}
