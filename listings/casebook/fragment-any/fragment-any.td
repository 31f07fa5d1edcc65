include "mini.td"

def invert : PatFrag<(ops node:$v), (xor node:$v, -1)>;

multiclass AddFromMemory<PatFrag fetch> {
  def m : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$p),
               [(set GPR:$d, (add GPR:$a, (i32 (fetch GPR:$p))))]>;
}
// ANCHOR: odd
defm ADDNOT : AddFromMemory<invert>;
// ANCHOR_END: odd
