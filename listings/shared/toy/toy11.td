// Toy at the end of chapter 11: immediates that fit in an instruction, and an optional divider.
#define NO_LI
include "toy10.td"

// ANCHOR: leaves
def simm12 : Operand<i32>, ImmLeaf<i32, [{ return isInt<12>(Imm); }]>;
def uimm5  : Operand<i32>, ImmLeaf<i32, [{ return isUInt<5>(Imm); }]>;
// ANCHOR_END: leaves

// ANCHOR: alu-imm
class ALUImm<SDPatternOperator op, Operand kind>
    : Inst<(outs GPR:$rd), (ins GPR:$rs1, kind:$imm),
           [(set GPR:$rd, (op GPR:$rs1, kind:$imm))]>;

def ADDI : ALUImm<add_like, simm12>;
def ANDI : ALUImm<and, simm12>;
def ORI  : ALUImm<or, simm12>;
def XORI : ALUImm<xor, simm12>;
def SLTI : ALUImm<setlt, simm12>;
def SLLI : ALUImm<shl, uimm5>;
def SRLI : ALUImm<srl, uimm5>;
def SRAI : ALUImm<sra, uimm5>;

def : Pat<(i32 (setult GPR:$a, simm12:$imm)), (SLTIU GPR:$a, imm:$imm)>;
// ANCHOR_END: alu-imm

// ANCHOR: split
// ADDI sign-extends its twelve bits, so the upper twenty are rounded to make up for it.
def LO12 : SDNodeXForm<imm, [{
  return CurDAG->getSignedTargetConstant(SignExtend64<12>(N->getZExtValue()),
                                         SDLoc(N), MVT::i32);
}]>;
def HI20 : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(((N->getZExtValue() + 0x800) >> 12) & 0xfffff,
                                   SDLoc(N), MVT::i32);
}]>;
// ANCHOR_END: split

// ANCHOR: constants
// Writes its operand to the upper twenty bits, and zeros to the rest.
let hasSideEffects = false in
def LUI : Inst<(outs GPR:$rd), (ins i32imm:$imm)>;

def : Pat<(simm12:$imm), (ADDI X0, simm12:$imm)>;
def : Pat<(i32 imm:$imm), (ADDI (LUI (HI20 imm:$imm)), (LO12 imm:$imm))>;
// ANCHOR_END: constants

// ANCHOR: globals
// The address of a global arrives already split in the same way.
def toy_hi     : SDNode<"RISCVISD::HI", SDTIntUnaryOp>;
def toy_add_lo : SDNode<"RISCVISD::ADD_LO", SDTIntBinOp>;

def : Pat<(i32 (toy_hi tglobaladdr:$g)), (LUI tglobaladdr:$g)>;
def : Pat<(toy_add_lo GPR:$hi, tglobaladdr:$g), (ADDI GPR:$hi, tglobaladdr:$g)>;
// ANCHOR_END: globals

// ANCHOR: feature
def FeatureDiv : SubtargetFeature<"div", "HasDiv", "true", "Has a divider">;
def HasDiv : Predicate<"Subtarget->hasDiv()">;

def DIV  : ALU<sdiv>, Requires<[HasDiv]>;
def DIVU : ALU<udiv>, Requires<[HasDiv]>;
// ANCHOR_END: feature
