include "toy15.td"

def relaxed_load : PatFrag<(ops node:$at), (atomic_load_nonext_32 node:$at)> {
  let IsAtomic = true;
  let IsAtomicOrderingAcquireOrStronger = false;
}

def : Pat<(i32 (relaxed_load addr:$at)), (LW addr:$at)>;
