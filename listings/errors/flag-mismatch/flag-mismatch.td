include "toy-base.td"

let mayLoad = false in
class Plain<dag o, dag i, list<dag> p> : Inst<o, i, p>;

def LW : Plain<(outs GPR:$rd), (ins GPR:$rs1), [(set GPR:$rd, (load GPR:$rs1))]>;
