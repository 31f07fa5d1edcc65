include "mini.td"

def NEG : Inst<(outs GPR:$d), (ins GPR:$a)>;
def : Pat<(i32 (sub 0, $a)), (NEG $a)>;
