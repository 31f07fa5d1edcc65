include "mini.td"

def simm20 : Operand<i32>, ImmLeaf<i32, [{ return isInt<20>(Imm); }]>;
def simm4  : Operand<i32>, ImmLeaf<i32, [{ return isInt<4>(Imm); }]>;

// ANCHOR: fix
class Bump<Operand kind, int bytes>
    : Inst<(outs GPR:$d), (ins GPR:$a, kind:$k),
           [(set GPR:$d, (add GPR:$a, kind:$k))]> {
  let Size = bytes;
  let CodeSize = bytes;
}
// ANCHOR_END: fix

def BUMP_LONG  : Bump<simm20, 4>;
def BUMP_SHORT : Bump<simm4, 2>;
