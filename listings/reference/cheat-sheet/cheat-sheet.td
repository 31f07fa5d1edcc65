include "toy15.td"

// ANCHOR: sheet
// An instruction: outputs, inputs, and what it computes.
def MAX : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
               [(set GPR:$rd, (smax GPR:$rs1, GPR:$rs2))]>;

// A pattern on its own: source, result. Results nest, and may use registers.
def : Pat<(abs GPR:$a), (MAX GPR:$a, (SUB X0, GPR:$a))>;

// A node: C++ opcode, <results, operands, constraints>, properties.
def toy_clip : SDNode<"ToyISD::CLIP", SDTypeProfile<1, 1, [SDTCisSameAs<0, 1>]>, []>;

// A fragment: parameters, body, and an optional test of the node N.
def nand : PatFrag<(ops node:$a, node:$b), (not (and node:$a, node:$b)),
                   [{ return N->hasOneUse(); }]>;

// A constant that passes a test, and a transform of it for the result.
def negatable : ImmLeaf<i32, [{ return isInt<12>(-Imm); }]>;
def NEGATE : SDNodeXForm<imm, [{
  return CurDAG->getSignedTargetConstant(-N->getSExtValue(), SDLoc(N), MVT::i32);
}]>;
def SUBI : Inst<(outs GPR:$rd), (ins GPR:$rs, simm12:$imm)>;
def : Pat<(add GPR:$a, negatable:$k), (SUBI GPR:$a, (NEGATE $k))>;

// Matching by C++: type, number of operands returned, function.
def base_offset : ComplexPattern<iPTR, 2, "selectAddr">;
def : Pat<(i32 (sextloadi1 (base_offset GPR:$base, simm12:$offset))),
          (SUB X0, (LBU GPR:$base, simm12:$offset))>;

// Only on some processors, and ahead of other patterns of its size.
let Predicates = [HasDiv], AddedComplexity = 1 in
def : Pat<(urem GPR:$a, GPR:$b), (SUB $a, (MUL (DIVU $a, $b), $b))>;
// ANCHOR_END: sheet
