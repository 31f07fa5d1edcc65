; llc -mtriple=avr -mcpu=atmega328p avr-carry.ll
;
; Emits `add`, `adc` and then `sbci r24, 0`, which subtracts the carry. Under simavr:
;   third(0xffff, 1)  right: 0x01  got: 0xff

define i8 @third(i32 %x, i16 %y) {
  %wide = zext i16 %y to i32
  %sum = add i32 %x, %wide
  %high = lshr i32 %sum, 16
  %r = trunc i32 %high to i8
  ret i8 %r
}
