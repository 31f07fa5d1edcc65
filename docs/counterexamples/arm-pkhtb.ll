; llc -mtriple=armv7-linux-gnueabihf arm-pkhtb.ll
; llc -mtriple=thumbv7-linux-gnueabihf arm-pkhtb.ll
;
; Both emit `pkhtb r0, r0, r1, asr #16`. Under qemu-arm:
;   pack(0, -1)  right: 0xffffffff  got: 0x0000ffff

define i32 @pack(i32 %a, i32 %b) {
  %top = and i32 %a, -65536
  %low = ashr i32 %b, 16
  %r = or i32 %top, %low
  ret i32 %r
}
