include "toy06.td"

class RotateRight<int right, int left = !sub(32, right)>
    : Inst<(outs GPR:$rd), (ins GPR:$rs),
           [(set GPR:$rd, (or (shl GPR:$rs, left),
                              (srl GPR:$rs, right)))]>;

foreach n = 1...31 in
  def ROR#n : RotateRight<n>;
