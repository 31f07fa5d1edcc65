class Load<int width, bit signed> {
  int Bytes = !div(width, 8);
  string Mnemonic = "l" # !cond(!eq(width, 8): "b", !eq(width, 16): "h", true: "w")
                        # !if(signed, "", "u");
  list<int> Offsets = !foreach(i, [0, 1, 2], !mul(i, Bytes));
}

def LHU : Load<16, false>;
