define i64 @f(i64 %a, i64 %b) {
  %sum = add i64 %a, 7
  %product = call i64 @llvm.riscv.clmul.i64(i64 %sum, i64 %b)
  ret i64 %product
}
