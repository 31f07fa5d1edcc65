include "toy15.td"

// rd = test != 0 ? yes : no
def CMOV : Inst<(outs GPR:$rd), (ins GPR:$test, GPR:$yes, GPR:$no),
                [(set GPR:$rd, (select GPR:$test, GPR:$yes, GPR:$no))]>;

multiclass Moves<CondCode holds, CondCode fails, Instruction test> {
  def : Pat<(toy_selectcc GPR:$a, GPR:$b, holds, GPR:$yes, GPR:$no),
            (CMOV (test GPR:$a, GPR:$b), GPR:$yes, GPR:$no)>;
  def : Pat<(toy_selectcc GPR:$a, GPR:$b, fails, GPR:$yes, GPR:$no),
            (CMOV (test GPR:$a, GPR:$b), GPR:$no, GPR:$yes)>;
}

defm : Moves<SETLT, SETGE, SLT>;
defm : Moves<SETULT, SETUGE, SLTU>;
defm : Moves<SETNE, SETEQ, XOR>;

def : Pat<(toy_selectcc GPR:$a, 0, SETEQ, GPR:$yes, GPR:$no),
          (CMOV GPR:$a, GPR:$no, GPR:$yes)>;
def : Pat<(toy_selectcc GPR:$a, 0, SETNE, GPR:$yes, GPR:$no),
          (CMOV GPR:$a, GPR:$yes, GPR:$no)>;
