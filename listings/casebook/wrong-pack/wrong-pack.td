include "toy11.td"

// ANCHOR: join
// The top half of $rs1, beside the bottom half of $rs2 >> $n.
def JOIN : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2, uimm5:$n),
                [(set GPR:$rd, (or (and GPR:$rs1, 0xffff0000),
                                   (and (sra GPR:$rs2, uimm5:$n), 0xffff)))]>;

// After a shift by 16 only half a word is left, so there is no mask to match.
def : Pat<(or (and GPR:$a, 0xffff0000), (srl GPR:$b, (i32 16))), (JOIN GPR:$a, GPR:$b, 16)>;
def : Pat<(or (and GPR:$a, 0xffff0000), (sra GPR:$b, (i32 16))), (JOIN GPR:$a, GPR:$b, 16)>;
// ANCHOR_END: join
