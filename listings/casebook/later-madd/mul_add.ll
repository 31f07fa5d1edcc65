define i64 @mul_add(i64 %a, i64 %b, i64 %c) nounwind {
  %product = mul i64 %b, %a
  %sum = add i64 %product, %c
  ret i64 %sum
}
