define float @tenth() {
  ret float 0x3FB99999A0000000
}
