define float @divide(float %a, float %b) strictfp {
  %q = call float @llvm.experimental.constrained.fdiv.f32(float %a, float %b,
           metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret float %q
}

define float @plain(float %a, float %b) {
  %q = fdiv float %a, %b
  ret float %q
}
