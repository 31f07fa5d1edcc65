include "toy15.td"

def SW_RL : Inst<(outs), (ins GPR:$value, mem:$at),
                 [(atomic_store_32 GPR:$value, addr:$at)]>;

def relaxed_store : PatFrag<(ops node:$value, node:$at),
                            (atomic_store_32 node:$value, node:$at)> {
  let IsAtomic = true;
  let IsAtomicOrderingMonotonic = true;
}

let AddedComplexity = 1 in
def : Pat<(relaxed_store GPR:$value, addr:$at), (SW GPR:$value, addr:$at)>;
