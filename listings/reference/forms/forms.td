include "toy-base.td"

let Namespace = "Toy" in {
  def CARRY : Register<"carry">;
  foreach n = 0...3 in def F#n : Register<"f"#n>;
}
def FPR : RegisterClass<"Toy", [f32], 32, (sequence "F%u", 0, 3)>;
def VR : RegisterClass<"Toy", [v2i16], 32, (sequence "F%u", 0, 3)>;
def block : Operand<OtherVT>;

def DIVREMU : Inst<(outs GPR:$q, GPR:$r), (ins GPR:$a, GPR:$b)>;
def ADDC : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b)> { let Defs = [CARRY]; }
def SH : Inst<(outs), (ins GPR:$value, GPR:$base)> { let mayStore = true; }
def SWPOST : Inst<(outs GPR:$next), (ins GPR:$value, GPR:$base, GPR:$step)> { let mayStore = true; }
def BLT : Inst<(outs), (ins GPR:$a, GPR:$b, block:$to)> { let isTerminator = true; }
def FLT : Inst<(outs GPR:$rd), (ins FPR:$a, FPR:$b)>;
def FROUND : Inst<(outs FPR:$rd), (ins FPR:$a, i32imm:$mode)>;
def VSUM : Inst<(outs GPR:$rd), (ins VR:$v)>;
def CLZ : Inst<(outs GPR:$rd), (ins GPR:$a)>;

def : Pat<(udivrem GPR:$a, GPR:$b), (DIVREMU GPR:$a, GPR:$b)>;
def : Pat<(addc GPR:$a, GPR:$b), (ADDC GPR:$a, GPR:$b)>;
def : Pat<(truncstorei16 GPR:$value, GPR:$base), (SH GPR:$value, GPR:$base)>;
def : Pat<(post_store GPR:$value, GPR:$base, GPR:$step), (SWPOST GPR:$value, GPR:$base, GPR:$step)>;
def : Pat<(brcond (i32 (setgt GPR:$a, GPR:$b)), bb:$to), (BLT GPR:$b, GPR:$a, bb:$to)>;
def : Pat<(i32 (setogt FPR:$a, FPR:$b)), (FLT FPR:$b, FPR:$a)>;
def : Pat<(ffloor FPR:$a), (FROUND FPR:$a, 3)>;
def : Pat<(i32 (vecreduce_add VR:$v)), (VSUM VR:$v)>;
def : Pat<(ctlz_zero_undef GPR:$a), (CLZ GPR:$a)>;
