// What every case in this folder starts from.
include "llvm/Target/Target.td"

def TInstrInfo : InstrInfo;
def T : Target { let InstructionSet = TInstrInfo; }

let Namespace = "T" in {
  def lo : SubRegIndex<32, 0>;
  def hi : SubRegIndex<32, 32>;
  def byte : SubRegIndex<8, 0>;
  foreach n = 0...3 in {
    def R#n : Register<"r"#n>;
    def F#n : Register<"f"#n>;
  }
  def FLAGS : Register<"flags">;
  let SubRegs = [R0, R1], SubRegIndices = [lo, hi] in def D0 : Register<"d0">;
}
def GPR : RegisterClass<"T", [i32], 32, (sequence "R%u", 0, 3)>;
def Low : RegisterClass<"T", [i32], 32, (add R0, R1)>;
def FPR : RegisterClass<"T", [f32], 32, (sequence "F%u", 0, 3)>;
def Pair : RegisterClass<"T", [i64], 64, (add D0)>;

class Inst<dag o, dag i, list<dag> p = []> : Instruction {
  let Namespace = "T";
  let OutOperandList = o;
  let InOperandList = i;
  let Pattern = p;
}
def UN : Inst<(outs GPR:$d), (ins GPR:$a)>;
def BIN : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b)>;
def BINI : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$k)>;
def FBIN : Inst<(outs FPR:$d), (ins FPR:$a, FPR:$b)>;
def PUT : Inst<(outs), (ins GPR:$v, GPR:$p)>;

def simm8 : ImmLeaf<i32, [{ return isInt<8>(Imm); }]>;
def addr : ComplexPattern<i32, 2, "selectAddr">;
def same : SDNodeXForm<imm, [{ return SDValue(N, 0); }]>;
