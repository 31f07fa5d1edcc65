; RUN: llc -mtriple=riscv32 -mattr=+zba -verify-machineinstrs < %s \
; RUN:   | FileCheck %s

define i32 @times_four(i32 %a, i32 %b) nounwind {
; CHECK-LABEL: times_four:
; CHECK:       # %bb.0:
; CHECK-NEXT:    sh2add a0, a0, a1
; CHECK-NEXT:    ret
  %scaled = shl i32 %a, 2
  %sum = add i32 %scaled, %b
  ret i32 %sum
}
