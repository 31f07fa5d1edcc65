include "mini.td"

def condition : Operand<i32>;
def label     : Operand<OtherVT>;

def TEST    : Inst<(outs GPR:$flag), (ins GPR:$a, i32imm:$k)>;
def JUMP_IF : Inst<(outs), (ins condition:$cc, label:$to, GPR:$flag)>;

// Condition 3 is "equal".
def BranchIfEqual : Pat<(brcond (i32 (seteq GPR:$a, imm:$k)), bb:$to),
                        (JUMP_IF (i8 3), bb:$to, (TEST GPR:$a, imm:$k))>;
