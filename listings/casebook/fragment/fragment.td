include "mini.td"

// ANCHOR: andn
def invert : PatFrag<(ops node:$v), (xor node:$v, -1)>;

def ANDN : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b),
                [(set GPR:$d, (and GPR:$a, (invert GPR:$b)))]>;
// ANCHOR_END: andn

// ANCHOR: memory
multiclass AddFromMemory<PatFrag fetch> {
  def m : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$p),
               [(set GPR:$d, (add GPR:$a, (i32 (fetch GPR:$p))))]>;
}
defm ADDW : AddFromMemory<load>;
defm ADDB : AddFromMemory<zextloadi8>;
// ANCHOR_END: memory
