include "toy06.td"

foreach n = 1...31 in
  def ROR#n : Inst<(outs GPR:$rd), (ins GPR:$rs),
                   [(set GPR:$rd, (or (shl GPR:$rs, imm), (srl GPR:$rs, n)))]>;
