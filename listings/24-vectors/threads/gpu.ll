define amdgpu_ps float @scale(i32 inreg %a, i32 inreg %b, i32 %x) {
  %same = mul i32 %a, %b
  %mine = mul i32 %same, %x
  %r = bitcast i32 %mine to float
  ret float %r
}
