; llc -mtriple=ve ve-fp128.ll
;
; Read, not run. Each conversion goes through a double (`cvt.d.q`, `cvt.d.l`), taken here to round to nearest.
;   to_i32 and to_i64 of the last fp128 below 128  right: 127       emitted: 128
;   from_i64(2^53 + 1)                             right: 2^53 + 1  emitted: 2^53

define i32 @to_i32(fp128 %x) {
  %r = fptosi fp128 %x to i32
  ret i32 %r
}

define i64 @to_i64(fp128 %x) {
  %r = fptosi fp128 %x to i64
  ret i64 %r
}

define fp128 @from_i64(i64 %x) {
  %r = sitofp i64 %x to fp128
  ret fp128 %r
}
