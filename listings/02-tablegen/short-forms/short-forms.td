class Inst<int size = 4> {
  int Size = size;
  int Bits = !mul(size, 8);
}

def C_ADD : Inst;
def C_MV : Inst;
def SUB : Inst;
