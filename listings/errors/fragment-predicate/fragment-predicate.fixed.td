include "toy-base.td"

def load_byte : PatFrag<(ops node:$p), (zextload node:$p)> {
  let IsLoad = true;
  let MemoryVT = i8;
}

def LBU : Inst<(outs GPR:$rd), (ins GPR:$rs1),
               [(set GPR:$rd, (load_byte GPR:$rs1))]>;
