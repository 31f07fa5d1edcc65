class Inst<string mnemonic> { string Mnemonic = mnemonic; }

multiclass Arithmetic<string mnemonic> {
  def rr : Inst<mnemonic>;
  def ri : Inst<mnemonic # "i">;
}

defm ADD : Arithmetic<"add">;
defm XOR : Arithmetic<"xor">;
