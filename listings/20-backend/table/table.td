include "toy15.td"

let isBranch = true, isIndirectBranch = true, isTerminator = true, isBarrier = true in
def JR : Inst<(outs), (ins GPR:$target), [(brind GPR:$target)]>;

def : Pat<(i32 (toy_hi tjumptable:$at)), (LUI tjumptable:$at)>;
def : Pat<(toy_add_lo GPR:$hi, tjumptable:$at), (ADDI GPR:$hi, tjumptable:$at)>;
