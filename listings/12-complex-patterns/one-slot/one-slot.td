include "toy12.td"

def LB : Inst<(outs GPR:$rd), (ins GPR:$at),
              [(set GPR:$rd, (sextloadi8 addr:$at))]>;
