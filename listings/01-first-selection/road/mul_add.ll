define i32 @mul_add(i32 %a, i32 %b, i32 %c) {
  %product = mul nsw i32 %b, %a
  %sum = add nsw i32 %product, %c
  ret i32 %sum
}
