include "toy15.td"

// ANCHOR: three
multiclass ThreeInputs<SDNode op> {
  def rr : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c),
                [(set GPR:$d, (op (op GPR:$a, GPR:$b), GPR:$c))]>;
  def ri : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, simm12:$c),
                [(set GPR:$d, (op (op GPR:$a, GPR:$b), simm12:$c))]>;
}
defm ADD3 : ThreeInputs<add>;
defm XOR3 : ThreeInputs<xor>;
// ANCHOR_END: three
