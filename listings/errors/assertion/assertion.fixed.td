class Shift<int amount> {
  assert !lt(amount, 32), "the amount must be below 32";
}

def Far : Shift<4>;
