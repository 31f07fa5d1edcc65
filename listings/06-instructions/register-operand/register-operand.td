include "toy06.td"

def GPRInBrackets : RegisterOperand<GPR, "printInBrackets">;

def ABS : Inst<(outs GPR:$rd), (ins GPRInBrackets:$rs),
               [(set GPR:$rd, (abs GPRInBrackets:$rs))]>;
