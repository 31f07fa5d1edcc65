// Every kind of statement, once.
def ins;
deftype Byte = bits<8>;
defvar width = 4;

class Reg<int n>  { bits<2> Number = n; }
class Twice<int n> { int Value = !mul(n, 2); }
class Inst<Byte opcode, string suffix = ""> {
  assert !lt(opcode, 200), "too large";
  defvar stem = !tolower(NAME);
  string Asm = stem # suffix;
  int Size = width;
  int Bits = !mul(Size, 8);
  field bits<6> Encoding;
  bits<2> rd;
  let Encoding{5-4} = rd;
  let Encoding{3...0} = opcode{3...0};
  dag In = (ins);
  code Check = [{ return true; }];
}
class Marked;

defset list<Reg> All = {
  foreach n = 0...1 in def R#n : Reg<n>;
}

multiclass Forms<Byte opcode, bit wide> {
  def r : Inst<opcode> { let In = !dag(ins, All, ["a", "b"]); }
  if wide then
    let Size = Twice<width>.Value in def W#NAME : Inst<opcode, suffix = ".w">;
  else
    def : Inst<3>;
}
multiclass More<Byte opcode> : Forms<opcode, false>;

defm ADD : Forms<0x15, true>, Marked;
let Encoding<0> = 1 in defm SUB : More<2>;
