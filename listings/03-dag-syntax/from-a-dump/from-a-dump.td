include "toy01.td"

// (add:{ *:[i32] } (shl:{ *:[i32] } GPR:{ *:[i32] }:$rs1, 2:{ *:[i32] }),
//                  GPR:{ *:[i32] }:$rs2)
def SH2ADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
                  []>;
