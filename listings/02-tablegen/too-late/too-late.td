class Inst<int size> {
  int Size = size;
  int Bits = !mul(size, 8);
}

def SHORT : Inst<4> { let Size = 2; }
