// Generic instructions: what GlobalISel selects from, in place of DAG nodes.

// An operand of a generic instruction has no fixed type. Operands that share a number, as in
// type0, must have the same one; ptype0 is a pointer as well.
class TypedOperand<string Ty> : Operand<untyped> {
  let OperandType = Ty;
  bit IsPointer = false;
  bit IsImmediate = false;
}
foreach n = 0...5 in {
  def type # n  : TypedOperand<"OPERAND_GENERIC_" # n>;
  def ptype # n : TypedOperand<"OPERAND_GENERIC_" # n> { let IsPointer = true; }
}
def untyped_imm_0 : TypedOperand<"OPERAND_GENERIC_IMM_0"> { let IsImmediate = true; }

class GenericInstruction : StandardPseudoInstruction {
  let isPreISelOpcode = true;
  TypedOperand variadicOpsType = ?;
}

// G_NAME for each of `names`, all with the same operands and no side effects.
multiclass PreludeGeneric<dag results, dag operands, list<string> names> {
  foreach name = names in
    let OutOperandList = results, InOperandList = operands, hasSideEffects = false in
    def G_ # name : GenericInstruction;
}

// ---- Constants and addresses ----

defm "" : PreludeGeneric<(outs type0:$dst), (ins), ["IMPLICIT_DEF"]>;
defm "" : PreludeGeneric<(outs type0:$dst), (ins unknown:$imm), ["CONSTANT", "FCONSTANT"]>;
defm "" : PreludeGeneric<(outs type0:$dst), (ins unknown:$src), ["GLOBAL_VALUE"]>;
defm "" : PreludeGeneric<(outs type0:$dst), (ins unknown:$ba), ["BLOCK_ADDR"]>;
defm "" : PreludeGeneric<(outs ptype0:$dst), (ins unknown:$src2), ["FRAME_INDEX"]>;
defm "" : PreludeGeneric<(outs ptype0:$dst), (ins ptype0:$src1, type1:$src2), ["PTR_ADD"]>;

// ---- One type throughout ----

defm "" : PreludeGeneric<(outs type0:$dst), (ins type0:$src),
  ["ABS", "BSWAP", "BITREVERSE", "FREEZE", "FNEG", "FABS", "FCANONICALIZE"]>;
defm "" : PreludeGeneric<(outs type0:$dst), (ins type0:$src1),
  ["FSQRT", "FSIN", "FCOS", "FTAN", "FEXP2", "FLOG2", "FCEIL", "FFLOOR", "FRINT", "FNEARBYINT",
   "INTRINSIC_TRUNC", "INTRINSIC_ROUND", "INTRINSIC_ROUNDEVEN"]>;
defm "" : PreludeGeneric<(outs type0:$dst), (ins type0:$src1, type0:$src2),
  ["SUB", "SDIV", "UDIV", "SREM", "UREM", "SSUBSAT", "USUBSAT", "FSUB", "FDIV", "FREM", "FPOW"]>;
let isCommutable = true in
defm "" : PreludeGeneric<(outs type0:$dst), (ins type0:$src1, type0:$src2),
  ["ADD", "MUL", "AND", "OR", "XOR", "SMULH", "UMULH", "SMIN", "SMAX", "UMIN", "UMAX",
   "SADDSAT", "UADDSAT", "FADD", "FMUL", "FMINNUM", "FMAXNUM", "FMINIMUM", "FMAXIMUM",
   "FMINNUM_IEEE", "FMAXNUM_IEEE", "FMINIMUMNUM", "FMAXIMUMNUM"]>;
defm "" : PreludeGeneric<(outs type0:$dst), (ins type0:$src1, type0:$src2, type0:$src3),
  ["FMA", "FMAD"]>;
defm "" : PreludeGeneric<(outs type0:$div, type0:$rem), (ins type0:$src1, type0:$src2),
  ["SDIVREM", "UDIVREM"]>;
let isCommutable = true in
defm "" : PreludeGeneric<(outs type0:$dst), (ins type0:$src0, type0:$src1, untyped_imm_0:$scale),
  ["SMULFIX", "UMULFIX", "SMULFIXSAT", "UMULFIXSAT"]>;
defm "" : PreludeGeneric<(outs type0:$dst), (ins type0:$src, untyped_imm_0:$sz), ["SEXT_INREG"]>;

// ---- Two types ----

defm "" : PreludeGeneric<(outs type0:$dst), (ins type1:$src),
  ["ANYEXT", "SEXT", "ZEXT", "TRUNC", "BITCAST", "INTTOPTR", "PTRTOINT",
   "CTPOP", "CTLZ", "CTTZ", "CTLZ_ZERO_UNDEF", "CTTZ_ZERO_UNDEF",
   "FPEXT", "FPTRUNC", "FPTOSI", "FPTOUI", "SITOFP", "UITOFP",
   "LROUND", "LLROUND", "INTRINSIC_LRINT", "INTRINSIC_LLRINT"]>;
defm "" : PreludeGeneric<(outs type0:$dst), (ins type0:$src1, type1:$src2),
  ["SHL", "LSHR", "ASHR", "ROTL", "ROTR", "SSHLSAT", "USHLSAT"]>;
defm "" : PreludeGeneric<(outs type0:$dst), (ins type0:$src0, type1:$src1),
  ["FCOPYSIGN", "FLDEXP"]>;
defm "" : PreludeGeneric<(outs type0:$dst), (ins type0:$src1, type0:$src2, type1:$src3),
  ["FSHL", "FSHR"]>;
defm "" : PreludeGeneric<(outs type0:$dst), (ins unknown:$tst, type1:$src1, type1:$src2),
  ["ICMP", "FCMP"]>;
defm "" : PreludeGeneric<(outs type0:$dst), (ins type1:$tst, type0:$src1, type0:$src2), ["SELECT"]>;

// ---- Vectors ----

let variadicOpsType = type1 in
defm "" : PreludeGeneric<(outs type0:$dst), (ins type1:$src0, variable_ops), ["BUILD_VECTOR"]>;
defm "" : PreludeGeneric<(outs type0:$dst), (ins type1:$src0, variable_ops), ["CONCAT_VECTORS"]>;
defm "" : PreludeGeneric<(outs type0:$dst), (ins type1:$val), ["SPLAT_VECTOR"]>;
defm "" : PreludeGeneric<(outs type0:$dst), (ins type1:$src, type2:$idx), ["EXTRACT_VECTOR_ELT"]>;
defm "" : PreludeGeneric<(outs type0:$dst), (ins type0:$src, type1:$elt, type2:$idx),
  ["INSERT_VECTOR_ELT"]>;
defm "" : PreludeGeneric<(outs type0:$dst), (ins type1:$src, untyped_imm_0:$idx),
  ["EXTRACT_SUBVECTOR"]>;
defm "" : PreludeGeneric<(outs type0:$dst), (ins type1:$v),
  !foreach(op, ["ADD", "SMIN", "SMAX", "UMIN", "UMAX", "FADD", "FMIN", "FMAX", "FMINIMUM",
                "FMAXIMUM"], "VECREDUCE_" # op)>;

// ---- Memory ----

let mayLoad = true in
defm "" : PreludeGeneric<(outs type0:$dst), (ins ptype1:$addr), ["LOAD", "SEXTLOAD", "ZEXTLOAD"]>;
let mayStore = true in
defm "" : PreludeGeneric<(outs), (ins type0:$src, ptype1:$addr), ["STORE"]>;
let mayLoad = true, mayStore = true in {
  defm "" : PreludeGeneric<(outs type0:$oldval), (ins ptype1:$addr, type0:$cmpval, type0:$newval),
    ["ATOMIC_CMPXCHG"]>;
  defm "" : PreludeGeneric<(outs type0:$oldval), (ins ptype1:$addr, type0:$val),
    !foreach(op, ["XCHG", "ADD", "SUB", "AND", "OR", "XOR", "NAND", "MIN", "MAX", "UMIN", "UMAX",
                  "FADD", "FSUB", "FMIN", "FMAX"], "ATOMICRMW_" # op)>;
}

// ---- Control ----

let isBranch = true, isTerminator = true in {
  let isBarrier = true in
  defm "" : PreludeGeneric<(outs), (ins unknown:$src1), ["BR"]>;
  defm "" : PreludeGeneric<(outs), (ins type0:$tst, unknown:$truebb), ["BRCOND"]>;
}
defm "" : PreludeGeneric<(outs type0:$dst), (ins variable_ops), ["PHI"]>;

// ---- Side effects ----

let hasSideEffects = true in {
  defm "" : PreludeGeneric<(outs), (ins i32imm:$ordering, i32imm:$scope), ["FENCE"]>;
  defm "" : PreludeGeneric<(outs type0:$dst), (ins), ["READCYCLECOUNTER", "READSTEADYCOUNTER"]>;
  defm "" : PreludeGeneric<(outs), (ins), ["DEBUGTRAP"]>;
  defm "" : PreludeGeneric<(outs), (ins i8imm:$kind), ["UBSANTRAP"]>;
  let mayStore = true in
  defm "" : PreludeGeneric<(outs), (ins), ["TRAP"]>;
  let mayLoad = true, mayStore = true in
  defm "" : PreludeGeneric<(outs),
    (ins ptype0:$address, i32imm:$rw, i32imm:$locality, i32imm:$cachetype), ["PREFETCH"]>;

  foreach op = ["FADD", "FSUB", "FMUL", "FDIV", "FREM", "FMA", "FSQRT", "FLDEXP"] in {
    defvar plain = !cast<Instruction>("G_" # op);
    let mayRaiseFPException = true, isCommutable = plain.isCommutable in
    defm "" : PreludeGeneric<plain.OutOperandList, plain.InOperandList, ["STRICT_" # op]>;
  }
}

// ---- Intrinsics ----

foreach kind = ["INTRINSIC", "INTRINSIC_CONVERGENT"] in
  let isConvergent = !ne(kind, "INTRINSIC") in {
    defm "" : PreludeGeneric<(outs), (ins unknown:$intrin, variable_ops), [kind]>;
    let hasSideEffects = true, mayLoad = true, mayStore = true in
    defm "" : PreludeGeneric<(outs), (ins unknown:$intrin, variable_ops),
      [kind # "_W_SIDE_EFFECTS"]>;
  }
