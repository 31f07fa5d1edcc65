define i32 @pack(i32 %a, i32 %b) {
  %top = and i32 %a, -65536
  %low = ashr i32 %b, 16
  %r = or i32 %top, %low
  ret i32 %r
}
