class Inst<string mnemonic> { string Mnemonic = mnemonic; }

multiclass Forms<string mnemonic> {
  def rr : Inst<mnemonic>;
  def C_#NAME : Inst<"c." # mnemonic>;
}

multiclass Widths<string mnemonic> {
  defm "8"  : Forms<mnemonic # ".b">;
  defm "16" : Forms<mnemonic # ".w">;
}

defm ADD : Widths<"add">;
