define i64 @sum(i64 %a, i64 %b) nounwind {
  %sum = add i64 %b, %a
  ret i64 %sum
}
