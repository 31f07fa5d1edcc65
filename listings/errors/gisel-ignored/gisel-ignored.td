include "mini.td"

def HALF : RegisterClass<"Mini", [bf16], 16, (add V0, V1)>;
def BADD : Inst<(outs HALF:$d), (ins HALF:$a, HALF:$b)>;
def : Pat<(fadd HALF:$a, HALF:$b), (BADD HALF:$a, HALF:$b)>;
