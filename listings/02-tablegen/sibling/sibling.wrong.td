class Inst;
class LongInst<Inst short> : Inst { Inst ShortForm = short; }

multiclass Arithmetic {
  def rr : Inst;
  def ri : Inst;
  def ri_long : LongInst<!cast<Inst>("ADDri")>;
}

defm ADD : Arithmetic;
defm XOR : Arithmetic;
