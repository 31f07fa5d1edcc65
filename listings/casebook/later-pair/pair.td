include "a64.td"

// The instruction counts its offset in units of eight bytes.
def in_eights : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(N->getZExtValue() / 8, SDLoc(N), MVT::i64);
}]>;
def offset : ImmLeaf<i64, [{ return Imm >= 0 && Imm < 32768 && Imm % 8 == 0; }], in_eights>;

// ANCHOR: loads
let mayLoad = true in {
  def LDRXui : Inst<"ldr $d, [$p, $n]", (outs GPR64:$d), (ins GPR64:$p, i64imm:$n)>;
  def LDPXi  : Inst<"ldp $d, $e, [$p, $n]",
                    (outs GPR64:$d, GPR64:$e), (ins GPR64:$p, i64imm:$n)>;
}

def : Pat<(load GPR64:$p),                  (LDRXui GPR64:$p, 0)>;
def : Pat<(load (add GPR64:$p, offset:$n)), (LDRXui GPR64:$p, offset:$n)>;
// ANCHOR_END: loads
