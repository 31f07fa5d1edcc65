include "toy19.td"

def p0 : PtrValueType<i32, 0>;
def : Pat<(p0 (load addr:$at)), (LW addr:$at)>;

// Loads the word at the sum of two registers.
let mayLoad = true, hasSideEffects = false in
def LWX : Inst<(outs GPR:$rd), (ins GPR:$base, GPR:$index)>;

// An address whose offset LW cannot hold. Toy's DAGs have no ptradd, but without a
// test for the DAG, the one for GlobalISel would be lost.
def indexed : PatFrag<(ops node:$base, node:$index), (ptradd node:$base, node:$index),
                      [{ return true; }]> {
  let GISelPredicateCode = [{
    auto Offset = getIConstantVRegSExtVal(MI.getOperand(2).getReg(), MRI);
    return !Offset || !isInt<12>(*Offset);
  }];
}

// These have a complexity of 8, and must beat the 13 of LW.
let AddedComplexity = 6 in
foreach vt = [i32, p0] in
  def : Pat<(vt (load (indexed GPR:$base, GPR:$index))), (LWX GPR:$base, GPR:$index)>;
