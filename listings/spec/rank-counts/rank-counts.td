include "toy07.td"

def T_ZERO : Inst<(outs GPR:$rd), (ins), [(set GPR:$rd, 0)]>;
def T_BYTE : Inst<(outs GPR:$rd), (ins GPR:$rs), [(set GPR:$rd, (sext_inreg GPR:$rs, i8))]>;
def T_JUMP : Inst<(outs), (ins GPR:$rs, label:$to), [(brcond GPR:$rs, bb:$to)]>;
