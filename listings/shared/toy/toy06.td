// Toy at the end of chapter 6: arithmetic on registers, and constants.
include "toy-base.td"

// ANCHOR: alu
class ALU<SDPatternOperator op>
    : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
           [(set GPR:$rd, (op GPR:$rs1, GPR:$rs2))]>;

def ADD   : ALU<add>;
def SUB   : ALU<sub>;
def MUL   : ALU<mul>;
def MULH  : ALU<mulhs>;  // the high half of a signed product
def MULHU : ALU<mulhu>;  // and of an unsigned one
def AND   : ALU<and>;
def OR    : ALU<or>;
def XOR   : ALU<xor>;
def SLL   : ALU<shl>;    // shift left
def SRL   : ALU<srl>;    // shift right, filling with zeros
def SRA   : ALU<sra>;    // shift right, filling with the sign
// ANCHOR_END: alu

// Chapter 11 defines NO_LI, and builds constants as a real machine must.
#ifndef NO_LI
// ANCHOR: li
def LI : Inst<(outs GPR:$rd), (ins i32imm:$value),
              [(set GPR:$rd, imm:$value)]>;
// ANCHOR_END: li
#endif
