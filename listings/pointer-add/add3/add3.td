include "mini.td"

def ADD3 : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c)>;
def : Pat<(add (add i32:$a, i32:$b), i32:$c), (ADD3 GPR:$a, GPR:$b, GPR:$c)>;
