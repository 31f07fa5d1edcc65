include "mini.td"

def ADD3 : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c)>;

def p0 : PtrValueType<i32, 0>;
def : Pat<(p0 (add (p0 (add p0:$a, i32:$b)), i32:$c)), (ADD3 GPR:$a, GPR:$b, GPR:$c)>;
