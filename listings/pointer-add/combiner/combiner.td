include "mini.td"
include "llvm/Target/GlobalISel/Combine.td"

def ADD3 : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c)>;
def : Pat<(wip_match_opcode G_ADD, G_PTR_ADD), (ADD3 GPR:$a, GPR:$b, GPR:$c)>;
