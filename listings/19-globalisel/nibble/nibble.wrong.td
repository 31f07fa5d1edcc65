include "toy19.td"

def nibble : PatLeaf<(i32 imm), [{ return isUInt<4>(N->getZExtValue()); }]> {
  let GISelPredicateCode = [{ return true; }];
}

def INCI : Inst<(outs GPR:$rd), (ins GPR:$rs, i32imm:$k)>;
let AddedComplexity = 1 in
def : Pat<(add GPR:$a, nibble:$k), (INCI GPR:$a, imm:$k)>;
