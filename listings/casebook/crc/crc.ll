define i32 @f(i32 %a, i32 %b) {
  %c = call i32 @llvm.aarch64.crc32w(i32 %a, i32 %b)
  ret i32 %c
}
