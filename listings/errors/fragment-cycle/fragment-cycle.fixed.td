include "toy-base.td"

def sum : PatFrag<(ops node:$a, node:$b), (add (add node:$a, node:$b), 1)>;

def ADD1 : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;
def : Pat<(sum GPR:$a, GPR:$b), (ADD1 GPR:$a, GPR:$b)>;
