// What every case in this folder starts from. Each generator of each version accepts it.
include "llvm/Target/Target.td"

def TInstrInfo : InstrInfo;
def T : Target { let InstructionSet = TInstrInfo; }

let Namespace = "T" in {
  foreach n = 0...3 in {
    def R#n : Register<"r"#n>;
    def F#n : Register<"f"#n>;
  }
}
def GPR : RegisterClass<"T", [i32], 32, (sequence "R%u", 0, 3)>;
def Low : RegisterClass<"T", [i32], 32, (add R0, R1)>;
def FPR : RegisterClass<"T", [f32], 32, (sequence "F%u", 0, 3)>;
def AnyGPR : RegisterOperand<GPR>;

def mem : Operand<i32> { let MIOperandInfo = (ops GPR:$base, i32imm:$offset); }
def Parsed : AsmOperandClass { let Name = "Parsed"; }
def parsed : Operand<i32> {
  let MIOperandInfo = (ops GPR, i32imm);
  let ParserMatchClass = Parsed;
}
def single : Operand<i32> { let MIOperandInfo = (ops GPR); }
def optional : OptionalDefOperand<OtherVT, (ops Low), (ops (i32 zero_reg))>;

class Inst<dag o, dag i, string text, list<dag> p = []> : Instruction {
  let Namespace = "T";
  let OutOperandList = o;
  let InOperandList = i;
  let AsmString = text;
  let Pattern = p;
}
def UN : Inst<(outs GPR:$d), (ins GPR:$a), "un $d, $a">;
def LOW : Inst<(outs), (ins Low:$a), "low $a">;
def BIN : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "bin $d, $a, $b">;
def SET : Inst<(outs GPR:$d), (ins i32imm:$k), "set $d, $k">;
def GET : Inst<(outs GPR:$d), (ins mem:$at), "get $d, $at">;
def PEEK : Inst<(outs), (ins parsed:$at), "peek $at">;
def ONE : Inst<(outs), (ins single:$at), "one $at">;
def MAYBE : Inst<(outs), (ins optional:$s), "maybe $s">;
let Constraints = "$d = $old" in
def INC : Inst<(outs GPR:$d), (ins GPR:$old), "inc $d">;

class Pseudo<dag o, dag i, dag result> : Inst<o, i, "">, PseudoInstExpansion<result> {
  let isPseudo = true;
  let isCodeGenOnly = true;
}

#ifdef LLVM22
class Mode : HwMode<[]>;
defm : RemapAllTargetPseudoPointerOperands<GPR>;
#else
#ifdef LLVM21
class Mode : HwMode<"+" # NAME, []>;
#else
class Mode : HwMode<"+" # NAME>;
#endif
#endif
