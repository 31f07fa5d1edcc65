include "toy09.td"

def T_SLOW : Inst<(outs GPR:$rd), (ins GPR:$rs), [(set GPR:$rd, (ctlz GPR:$rs))]> {
  let usesCustomInserter = true;
}
def T_STEP : Inst<(outs GPR:$rd), (ins GPR:$rs)>;
def : Pat<(ctlz GPR:$a), (T_STEP (T_STEP GPR:$a))>;

let AddedComplexity = 100 in
def T_FLOAT : Inst<(outs FPR:$rd), (ins FPR:$rs), [(set FPR:$rd, (fneg FPR:$rs))]>;
