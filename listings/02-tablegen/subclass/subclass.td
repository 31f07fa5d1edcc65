class Inst<string mnemonic, int size = 4> {
  string Mnemonic = mnemonic;
  int Size = size;
}

class Short<string mnemonic> : Inst<"c." # mnemonic, 2>;

def C_ADD : Short<"add">;
