class Inst<string mnemonic, int size = 4> {
  string Mnemonic = mnemonic;
  int Size = size;
  bit isCommutable = false;
  bit mayLoad = ?;
}

def SUB : Inst<"sub">;
def ADD : Inst<"add"> { let isCommutable = true; }
