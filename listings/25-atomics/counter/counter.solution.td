include "toy15.td"

def LW_AQ : Inst<(outs GPR:$rd), (ins mem:$at),
                 [(set GPR:$rd, (atomic_load_nonext_32 addr:$at))]>;
def SW_RL : Inst<(outs), (ins GPR:$value, mem:$at),
                 [(atomic_store_32 GPR:$value, addr:$at)]>;

def INCM : Inst<(outs), (ins mem:$at)>;

def relaxed_load : PatFrag<(ops node:$at), (atomic_load_nonext_32 node:$at)> {
  let IsAtomic = true;
  let IsAtomicOrderingAcquireOrStronger = false;
}

def relaxed_store : PatFrag<(ops node:$value, node:$at),
                            (atomic_store_32 node:$value, node:$at)> {
  let IsAtomic = true;
  let IsAtomicOrderingReleaseOrStronger = false;
}

def : Pat<(relaxed_store (add (i32 (relaxed_load addr:$at)), 1), addr:$at),
          (INCM addr:$at)>;
