define i32 @minus5(i32 %a) {
  %r = sub i32 %a, 5
  ret i32 %r
}
