include "toy01.td"

def HasA : Predicate<"Subtarget->hasA()">;
def HasB : Predicate<"Subtarget->hasB()">;
def Always : Predicate<"">;

def CLZ : Inst<(outs GPR:$rd), (ins GPR:$rs), [(set GPR:$rd, (ctlz GPR:$rs))]>,
          Requires<[HasB, Always, HasA]>;

def : Pat<(ctlz_zero_undef GPR:$a), (CLZ GPR:$a)>;
