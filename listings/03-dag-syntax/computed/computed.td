include "toy01.td"

class Kind<ValueType type, RegisterClass registers> {
  ValueType VT = type;
  RegisterClass RC = registers;
  dag Squared = (mul registers:$x, registers:$x);
}
def Word : Kind<i32, GPR>;

class SquarePat<Kind To, string name>
    : Pat<(To.VT To.Squared),
          (!cast<Instruction>(name) To.RC:$x, To.RC:$x)>;

def Square : SquarePat<Word, "MUL">;
