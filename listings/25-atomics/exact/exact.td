include "toy15.td"

def acquiring_load : PatFrag<(ops node:$at), (atomic_load_nonext_32 node:$at)> {
  let IsAtomic = true;
  let IsAtomicOrderingAcquire = true;
}

def LW_AQ : Inst<(outs GPR:$rd), (ins mem:$at), [(set GPR:$rd, (acquiring_load addr:$at))]>;
def : Pat<(i32 (atomic_load_nonext_32 addr:$at)), (LW addr:$at)>;
