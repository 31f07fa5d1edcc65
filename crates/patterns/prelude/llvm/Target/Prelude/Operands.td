// What may appear in the operand lists of an instruction.

// A dag must begin with a record. These three have no fields and do nothing: they are there so
// that a list of named things can be written as a dag.
def outs; // what an instruction writes
def ins;  // what it reads
def ops;  // the parameters of a fragment, or the parts of an operand

// Last in a list: any number of further operands.
def variable_ops;

// An operand of any type.
class unknown_class;
def unknown : unknown_class;

// A register of whichever class the target uses for pointers.
class PointerLikeRegClass<int Kind> { int RegClassKind = Kind; }
def ptr_rc : PointerLikeRegClass<0>;

// An operand that is not just a register: an immediate, a label, an address. It describes a
// slot of the instruction, and does not say which DAG nodes may fill it.
class Operand<ValueType ty> : DAGOperand {
  ValueType Type = ty;
  dag MIOperandInfo = (ops); // its parts, if it has several
  string OperandType = "OPERAND_UNKNOWN";

  string PrintMethod = "printOperand";
  AsmOperandClass ParserMatchClass = ImmAsmOperand;
  string EncoderMethod = "";
  bit hasCompleteDecoder = true;
  code MCOperandPredicate;
}

// i32imm and its kin. Despite the name, they do not match a constant: `imm` does.
foreach type = [i1, i8, i16, i32, i64, f32, f64] in
  def type # imm : Operand<type> { let OperandType = "OPERAND_IMMEDIATE"; }

// A register class with its own way of being printed or parsed. Patterns treat it as the class.
class RegisterOperand<RegisterClass regclass, string pm = "printOperand"> : DAGOperand {
  RegisterClass RegClass = regclass;
  string OperandType = "OPERAND_REGISTER";
  Register GIZeroRegister = ?;

  string PrintMethod = pm;
  AsmOperandClass ParserMatchClass;
  string EncoderMethod = "";
}

// An operand that a pattern may leave out, and then gets `defaultops`.
class OperandWithDefaultOps<ValueType ty, dag defaultops> : Operand<ty> {
  dag DefaultOps = defaultops;
}

// The condition under which an instruction runs; by default, always.
class PredicateOp;
class PredicateOperand<ValueType ty, dag OpTypes, dag AlwaysVal>
    : OperandWithDefaultOps<ty, AlwaysVal>, PredicateOp {
  let MIOperandInfo = OpTypes;
}

// A register that the instruction may or may not write, such as the flags.
class OptionalDefOperand<ValueType ty, dag OpTypes, dag defaultops>
    : OperandWithDefaultOps<ty, defaultops> {
  let MIOperandInfo = OpTypes;
}

// "No register", as a value for an operand. It is not a register that holds zero.
def zero_reg;
def undef_tied_input;
