; llc -mtriple=ve ve-double-rounding.ll
;
; Read, not run. Emits `cvt.d.l` and then `cvt.s.d`, each taken here to round to nearest.
;   to_float(2^60 + 2^36 + 1)  right: 2^60 + 2^37  emitted: 2^60

define float @to_float(i64 %x) {
  %r = sitofp i64 %x to float
  ret float %r
}
