class Inst<int size = 4> {
  int Size = size;
  int Bits = !mul(Size, 8);
}

let Size = 2 in {
  def C_ADD : Inst;
  def C_MV : Inst;
}
def SUB : Inst;
