; llc -mtriple=hexagon-linux-musl -mcpu=hexagonv67 hexagon-rotate.ll
;
; The amount is not reduced modulo the width. Under qemu-hexagon:
;   rotl32(0x12345678, 36)  right: 0x23456781          got: 0x23456780
;   rotr32(0x12345678, 36)  right: 0x81234567          got: 0x01234567
;   fshl32(1, 2, 32)        right: 1                   got: 2
;   fshr32(1, 2, 32)        right: 2                   got: 1
;   rotl64(1 << 63, 65)     right: 1                   got: 0xffffffffffffffff
;   rotr64(1 << 63, 65)     right: 0x4000000000000000  got: 0xc000000000000000
;   fshl64(1, 2, 64)        right: 1                   got: 2
;   fshr64(1, 2, 64)        right: 2                   got: 1
; LLVM 22 gets the last four right.

define i64 @rotl64(i64 %x, i64 %n) {
  %r = call i64 @llvm.fshl.i64(i64 %x, i64 %x, i64 %n)
  ret i64 %r
}

define i64 @fshl64(i64 %x, i64 %y, i64 %n) {
  %r = call i64 @llvm.fshl.i64(i64 %x, i64 %y, i64 %n)
  ret i64 %r
}

define i64 @rotr64(i64 %x, i64 %n) {
  %r = call i64 @llvm.fshr.i64(i64 %x, i64 %x, i64 %n)
  ret i64 %r
}

define i64 @fshr64(i64 %x, i64 %y, i64 %n) {
  %r = call i64 @llvm.fshr.i64(i64 %x, i64 %y, i64 %n)
  ret i64 %r
}

define i32 @rotl32(i32 %x, i32 %n) {
  %r = call i32 @llvm.fshl.i32(i32 %x, i32 %x, i32 %n)
  ret i32 %r
}

define i32 @fshl32(i32 %x, i32 %y, i32 %n) {
  %r = call i32 @llvm.fshl.i32(i32 %x, i32 %y, i32 %n)
  ret i32 %r
}

define i32 @rotr32(i32 %x, i32 %n) {
  %r = call i32 @llvm.fshr.i32(i32 %x, i32 %x, i32 %n)
  ret i32 %r
}

define i32 @fshr32(i32 %x, i32 %y, i32 %n) {
  %r = call i32 @llvm.fshr.i32(i32 %x, i32 %y, i32 %n)
  ret i32 %r
}
