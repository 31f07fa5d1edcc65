include "mini.td"

def ADD3 : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c)>;
foreach op = [add, ptradd] in
  def : Pat<(op (op i32:$a, i32:$b), i32:$c), (ADD3 GPR:$a, GPR:$b, GPR:$c)>;
