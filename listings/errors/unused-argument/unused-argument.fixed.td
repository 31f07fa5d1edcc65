include "toy-base.td"

class ALU<list<dag> pattern>
  : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2), pattern>;
