include "toy19.td"

def p0 : PtrValueType<i32, 0>;
def : Pat<(p0 (load addr:$at)), (LW addr:$at)>;

// Loads the word at the sum of two registers.
let mayLoad = true, hasSideEffects = false in
def LWX : Inst<(outs GPR:$rd), (ins GPR:$base, GPR:$index)>;

let AddedComplexity = 10 in
foreach vt = [i32, p0] in
  def : Pat<(vt (load (ptradd GPR:$base, GPR:$index))), (LWX GPR:$base, GPR:$index)>;
