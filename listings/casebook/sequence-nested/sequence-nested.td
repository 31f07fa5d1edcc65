include "mini.td"

let hasSideEffects = true in {
  def DRAIN : Inst<(outs GPR:$status), (ins)>;
  def HALT  : Inst<(outs), (ins GPR:$status)>;
}

def : Pat<(trap), (HALT (DRAIN))>;
