include "mini.td"

let WantsParent = true in
def spaced : ComplexPattern<iPTR, 3, "selectSpaced">;

def mem : Operand<i32> {
  let MIOperandInfo = (ops GPR:$base, i32imm:$offset, i32imm:$space);
}

def PUT : Inst<(outs), (ins GPR:$v, mem:$at), [(store GPR:$v, spaced:$at)]>;
