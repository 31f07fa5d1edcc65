class Register;
foreach n = 0...7 in def X#n : Register;

class Pair<Register low, Register high> {
  Register Low = low;
  Register High = high;
}
