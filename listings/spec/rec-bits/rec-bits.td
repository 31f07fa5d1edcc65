#define SHORT

def Encoding {
  bits<4> Opcode = 0b1010;
  bits<2> High = Opcode{3...2};
  code Test = [{ return Imm != "0"; }];
#ifdef SHORT
  int Size = 2;
#else
  int Size = 4;
#endif
}
