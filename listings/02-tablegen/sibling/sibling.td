class Inst;
class LongInst<Inst short> : Inst { Inst ShortForm = short; }

multiclass Arithmetic {
  def rr : Inst;
  def ri : Inst;
}

defm ADD : Arithmetic;
defm XOR : Arithmetic;
