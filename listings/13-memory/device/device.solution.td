include "toy13.td"

def plain_load : PatFrag<(ops node:$at), (load node:$at), [{
  return !cast<LoadSDNode>(N)->isVolatile();
}]>;

def ADDM : Inst<(outs GPR:$rd), (ins GPR:$rs, mem:$at),
                [(set GPR:$rd, (add GPR:$rs, (plain_load addr:$at)))]>;
