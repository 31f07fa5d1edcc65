include "toy13.td"

def aligned_load : PatFrag<(ops node:$at), (load node:$at)> {
  let IsLoad = true;
  let MinAlignment = 4;
}

def FLW : Inst<(outs FPR:$rd), (ins mem:$at),
               [(set FPR:$rd, (aligned_load addr:$at))]>;
