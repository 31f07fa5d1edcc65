; llc -mtriple=aarch64-linux-gnu -mattr=+fullfp16 aarch64-fixed-point.ll
;
; Emits `fcvtzs h0, h0, #17`, which llvm-mc rejects. With -filetype=obj it is encoded as #1. Under qemu-aarch64:
;   signed_32(0.125)  right: 16384  got: 0

define i32 @signed_32(half %x) {
  %r = call i32 @llvm.aarch64.neon.vcvtfp2fxs.i32.f16(half %x, i32 17)
  ret i32 %r
}

define i32 @unsigned_32(half %x) {
  %r = call i32 @llvm.aarch64.neon.vcvtfp2fxu.i32.f16(half %x, i32 17)
  ret i32 %r
}

define i64 @signed_64(half %x) {
  %r = call i64 @llvm.aarch64.neon.vcvtfp2fxs.i64.f16(half %x, i32 17)
  ret i64 %r
}

define i64 @unsigned_64(half %x) {
  %r = call i64 @llvm.aarch64.neon.vcvtfp2fxu.i64.f16(half %x, i32 17)
  ret i64 %r
}
