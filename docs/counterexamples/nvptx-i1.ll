; llc -mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx78 nvptx-i1.ll
;
; Read, not run. The first function converts `selp.b32 %r1, 1, 0, %p1`; the others are `setp.eq.b16 %p1, %rs1, 0`.
;   from_bit(true)    right: -1.0   emitted: 1.0
;   to_signed(0.0)    right: false  emitted: true
;   to_unsigned(1.0)  right: true   emitted: false

define bfloat @from_bit(i1 %b) {
  %r = sitofp i1 %b to bfloat
  ret bfloat %r
}

define i1 @to_signed(bfloat %x) {
  %r = fptosi bfloat %x to i1
  ret i1 %r
}

define i1 @to_unsigned(bfloat %x) {
  %r = fptoui bfloat %x to i1
  ret i1 %r
}
