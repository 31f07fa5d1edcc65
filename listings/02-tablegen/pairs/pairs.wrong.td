class Register;
foreach n = 0...7 in def X#n : Register;

class Pair<Register low, Register high> {
  Register Low = low;
  Register High = high;
}

foreach n = 0...3 in
  def P#n : Pair<!cast<Register>("X" # n), !cast<Register>("X" # !add(n, 1))>;
