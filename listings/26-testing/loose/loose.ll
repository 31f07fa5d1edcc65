; RUN: llc -mtriple=riscv32 < %s | FileCheck %s

define i32 @times_four(i32 %a, i32 %b) nounwind {
; CHECK: sh2add
  %scaled = shl i32 %a, 2
  %sum = add i32 %scaled, %b
  ret i32 %sum
}

define i32 @index(i32 %a, i32 %b) nounwind "target-features"="+zba" {
  %scaled = mul i32 %a, 4
  %sum = add i32 %scaled, %b
  ret i32 %sum
}
