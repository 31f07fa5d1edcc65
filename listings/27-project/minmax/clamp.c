int clamp(int x, int low, int high) {
  x = x < low ? low : x;
  return x > high ? high : x;
}
