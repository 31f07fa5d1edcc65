include "toy-base.td"

let WantsParent = true in
def spaced : ComplexPattern<i32, 2, "selectSpacedAddr">;
def SW : Inst<(outs), (ins GPR:$rs2, GPR:$rs1, i32imm:$space)>;

def : Pat<(store GPR:$v, (spaced GPR:$p, i32imm:$space)),
          (SW GPR:$v, GPR:$p, i32imm:$space)>;
