; llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve arm-mve-shift.ll
;
; right: the lanes unchanged, or an error
; got:   `vshrt.u8 q1, q0, #0`, which llvm-mc rejects. With -filetype=obj it is encoded as a shift by 8
;        (by 16 and 32 in the other two).
; The other end of the range is wrong too: a shift of bytes by 8, which the instruction can do, is "Cannot select".

define <16 x i8> @bytes(<16 x i8> %x, <16 x i8> %else) {
  %on = icmp ne <16 x i8> %x, %else
  %r = call <16 x i8> @llvm.arm.mve.shr.imm.predicated(<16 x i8> %x, i32 0, i32 1, <16 x i1> %on, <16 x i8> %else)
  ret <16 x i8> %r
}

define <8 x i16> @halves(<8 x i16> %x, <8 x i16> %else) {
  %on = icmp ne <8 x i16> %x, %else
  %r = call <8 x i16> @llvm.arm.mve.shr.imm.predicated(<8 x i16> %x, i32 0, i32 1, <8 x i1> %on, <8 x i16> %else)
  ret <8 x i16> %r
}

define <4 x i32> @words(<4 x i32> %x, <4 x i32> %else) {
  %on = icmp ne <4 x i32> %x, %else
  %r = call <4 x i32> @llvm.arm.mve.shr.imm.predicated(<4 x i32> %x, i32 0, i32 1, <4 x i1> %on, <4 x i32> %else)
  ret <4 x i32> %r
}
