include "toy07.td"

let isBranch = true, isTerminator = true in
def BCLR : Inst<(outs), (ins GPR:$rs, i32imm:$mask, label:$target),
                [(toy_brcc (and GPR:$rs, imm:$mask), imm, SETEQ, bb:$target)]>;
