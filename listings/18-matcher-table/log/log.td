include "toy-base.td"

// ANCHOR: patterns
def Wide : RegisterClass<"Toy", [i64], 64, (add GPR)>;
def slot : ComplexPattern<i64, 2, "SelectFIAddr", [add]>;
def mem : Operand<i64> { let MIOperandInfo = (ops Wide, i64imm); }

def FI_ri : Inst<(outs Wide:$d), (ins mem:$addr), [(set Wide:$d, slot:$addr)]>;

multiclass Add<RegisterClass rc, ValueType vt, Operand slot, string suffix> {
  def _fits#suffix : PatLeaf<(vt imm), [{ return isInt<32>(N->getSExtValue()); }]>;
  defvar fits = !cast<PatLeaf>(NAME#"_fits"#suffix);

  def _ri#suffix : Inst<(outs rc:$d), (ins rc:$a, slot:$k),
                        [(set rc:$d, (add rc:$a, fits:$k))]>;
  def _rr#suffix : Inst<(outs rc:$d), (ins rc:$a, rc:$b),
                        [(set rc:$d, (add rc:$a, rc:$b))]>;
}
defm ADD : Add<Wide, i64, i64imm, "">;
defm ADD : Add<GPR, i32, i32imm, "_32">;
// ANCHOR_END: patterns
