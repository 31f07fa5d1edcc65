; llc -mtriple=x86_64 -mattr=+avx512fp16 x86-lrint-half.ll
;
; Read, not run. Each function is `vcvttsh2si`, which llc also emits for `fptosi`, and so truncates.
;   to_i32(1.5)  right: 2  emitted: 1

define i16 @to_i16(half %x) {
  %r = call i16 @llvm.lrint.i16.f16(half %x)
  ret i16 %r
}

define i32 @to_i32(half %x) {
  %r = call i32 @llvm.lrint.i32.f16(half %x)
  ret i32 %r
}

define i32 @to_i32_from_memory(ptr %p) {
  %x = load half, ptr %p
  %r = call i32 @llvm.lrint.i32.f16(half %x)
  ret i32 %r
}

define i64 @to_i64(half %x) {
  %r = call i64 @llvm.lrint.i64.f16(half %x)
  ret i64 %r
}

define i64 @to_i64_from_memory(ptr %p) {
  %x = load half, ptr %p
  %r = call i64 @llvm.lrint.i64.f16(half %x)
  ret i64 %r
}

define i64 @to_long_long(half %x) {
  %r = call i64 @llvm.llrint.i64.f16(half %x)
  ret i64 %r
}

define i64 @to_long_long_from_memory(ptr %p) {
  %x = load half, ptr %p
  %r = call i64 @llvm.llrint.i64.f16(half %x)
  ret i64 %r
}
