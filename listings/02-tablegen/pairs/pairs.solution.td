class Register;
foreach n = 0...7 in def X#n : Register;

class Pair<Register low, Register high> {
  Register Low = low;
  Register High = high;
}

foreach n = 0...3 in {
  defvar first = !mul(n, 2);
  def P#n : Pair<!cast<Register>("X" # first),
                 !cast<Register>("X" # !add(first, 1))>;
}
