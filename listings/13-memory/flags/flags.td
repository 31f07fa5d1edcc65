include "toy12.td"

def LBU  : Load<zextloadi8>;
def SB   : Store<truncstorei8>;
def NAND : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;
def NOR  : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;

def : Pat<(not (or GPR:$a, GPR:$b)), (NOR GPR:$a, GPR:$b)>;
