define i32 @square_plus(i32 %a, i32 %b) {
  %square = mul i32 %a, %a
  %sum = add i32 %square, %b
  ret i32 %sum
}
