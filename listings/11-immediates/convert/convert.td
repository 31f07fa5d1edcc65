include "toy10.td"

def fits12 : ImmLeaf<i32, [{ return isInt<12>(Imm); }]>;

class WithImm : Inst<(outs GPR:$rd), (ins GPR:$rs1, i32imm:$imm)>;
def SRLI : WithImm;
def ANDI : WithImm;

def : Pat<(srl GPR:$a, fits12:$k), (SRLI GPR:$a, imm:$k)>;
def : Pat<(and GPR:$a, fits12:$k), (ANDI GPR:$a, $k)>;
