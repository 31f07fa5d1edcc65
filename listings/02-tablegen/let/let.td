class Inst {
  int Size = 4;
  int Bits = !mul(Size, 8);
}
class Compressed { int Size = 2; }

def A : Inst, Compressed;

let Size = 6 in {
  def B : Inst, Compressed;
  def C : Inst, Compressed { let Size = 8; }
}
