define i32 @add(i32 %x) {
  %sum = add nuw i32 %x, 128
  ret i32 %sum
}
