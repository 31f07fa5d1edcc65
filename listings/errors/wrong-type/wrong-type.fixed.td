include "toy-base.td"

class Unary<SDPatternOperator op>
  : Inst<(outs GPR:$rd), (ins GPR:$rs1), [(set GPR:$rd, (op GPR:$rs1))]>;

def NOT : Unary<not>;
