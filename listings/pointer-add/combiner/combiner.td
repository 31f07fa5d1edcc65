include "mini.td"

def wip_match_opcode;  // this is all that LLVM's Combine.td says of it

def ADD3 : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c)>;
def : Pat<(wip_match_opcode G_ADD, G_PTR_ADD), (ADD3 GPR:$a, GPR:$b, GPR:$c)>;
