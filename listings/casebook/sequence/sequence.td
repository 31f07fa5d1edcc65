include "mini.td"

let hasSideEffects = true in {
  def DRAIN : Inst<(outs), (ins)>;
  def HALT  : Inst<(outs), (ins)>;
}

def : Pattern<(trap), [(DRAIN), (HALT)]>;
