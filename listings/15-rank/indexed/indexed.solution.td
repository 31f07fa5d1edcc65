include "toy15.td"

// Each accesses the memory at base + (index << shift), where shift is from 0 to 3.
defvar Indexed = (ins GPR:$base, GPR:$index, i32imm:$shift);
def LWX  : Inst<(outs GPR:$rd), Indexed>;
def LHX  : Inst<(outs GPR:$rd), Indexed>;
def LBUX : Inst<(outs GPR:$rd), Indexed>;

def add_regs : PatFrag<(ops node:$a, node:$b), (add node:$a, node:$b), [{
  return !isa<ConstantSDNode>(N->getOperand(1));
}]>;

multiclass IndexedLoad<PatFrag op, Instruction inst> {
  def : Pat<(i32 (op (add_regs GPR:$base, GPR:$index))),
            (inst GPR:$base, GPR:$index, 0)>;
  foreach n = 1...3 in
    def : Pat<(i32 (op (add GPR:$base, (shl GPR:$index, (i32 n))))),
              (inst GPR:$base, GPR:$index, n)>;
}

let AddedComplexity = 10 in {
  defm : IndexedLoad<load, LWX>;
  defm : IndexedLoad<sextloadi16, LHX>;
  defm : IndexedLoad<zextloadi8, LBUX>;
}
