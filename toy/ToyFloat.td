// The rest of `float`. An underscore in a name is a dot in assembly.

class FloatALU<SDPatternOperator op>
    : Inst<(outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2), [(set FPR:$rd, (op FPR:$rs1, FPR:$rs2))]>;
class FloatUnary<SDPatternOperator op>
    : Inst<(outs FPR:$rd), (ins FPR:$rs1), [(set FPR:$rd, (op FPR:$rs1))]>;

def FSUB_S  : FloatALU<fsub>;
def FMUL_S  : FloatALU<fmul>;
def FDIV_S  : FloatALU<fdiv>;
def FNEG_S  : FloatUnary<fneg>;
def FABS_S  : FloatUnary<fabs>;
def FSQRT_S : FloatUnary<fsqrt>;

let hasSideEffects = false in
def FMV_S : Inst<(outs FPR:$rd), (ins FPR:$rs1)>;

// ANCHOR: compare
// A comparison arrives as `careless` if it is known that neither side is a NaN.
multiclass Compare<CondCode ordered, CondCode careless> {
  def "" : Inst<(outs GPR:$rd), (ins FPR:$rs1, FPR:$rs2),
                [(set GPR:$rd, (setcc FPR:$rs1, FPR:$rs2, ordered))]>;
  def : Pat<(i32 (setcc FPR:$a, FPR:$b, careless)), (!cast<Inst>(NAME) FPR:$a, FPR:$b)>;
}
defm FEQ_S : Compare<SETOEQ, SETEQ>;
defm FLT_S : Compare<SETOLT, SETLT>;
defm FLE_S : Compare<SETOLE, SETLE>;
// ANCHOR_END: compare

def FCVT_S_W  : Inst<(outs FPR:$rd), (ins GPR:$rs1), [(set FPR:$rd, (sint_to_fp GPR:$rs1))]>;
def FCVT_S_WU : Inst<(outs FPR:$rd), (ins GPR:$rs1), [(set FPR:$rd, (uint_to_fp GPR:$rs1))]>;
def FTRUNC_W  : Inst<(outs GPR:$rd), (ins FPR:$rs1), [(set GPR:$rd, (fp_to_sint FPR:$rs1))]>;
def FTRUNC_WU : Inst<(outs GPR:$rd), (ins FPR:$rs1), [(set GPR:$rd, (fp_to_uint FPR:$rs1))]>;

def FLW : Inst<(outs FPR:$rd), (ins mem:$at), [(set FPR:$rd, (load addr:$at))]>;
def FSW : Inst<(outs), (ins FPR:$rs, mem:$at), [(store FPR:$rs, addr:$at)]>;

// ANCHOR: constant
// A constant is built as an integer with the same bits.
def FloatHi20 : SDNodeXForm<fpimm, [{
  uint64_t Bits = N->getValueAPF().bitcastToAPInt().getZExtValue();
  return CurDAG->getTargetConstant(((Bits + 0x800) >> 12) & 0xfffff, SDLoc(N), MVT::i32);
}]>;
def FloatLo12 : SDNodeXForm<fpimm, [{
  uint64_t Bits = N->getValueAPF().bitcastToAPInt().getZExtValue();
  return CurDAG->getSignedTargetConstant(SignExtend64<12>(Bits), SDLoc(N), MVT::i32);
}]>;
def : Pat<(f32 fpimm:$value),
          (FMV_W_X (ADDI (LUI (i32 (FloatHi20 fpimm:$value))), (i32 (FloatLo12 fpimm:$value))))>;
// ANCHOR_END: constant
