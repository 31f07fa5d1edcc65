define i16 @minus(i16 %x, i16 %y) {
  %d = sub i16 %x, %y
  %r = and i16 %d, %x
  ret i16 %r
}
