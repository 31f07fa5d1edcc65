include "toy-base.td"

let Namespace = "Toy" in
foreach n = 0...31 in
  def F#n : Register<"f"#n>;
def FPR : RegisterClass<"Toy", [f32], 32, (sequence "F%u", 0, 31)>;

def FADD : Inst<(outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2),
                [(set FPR:$rd, (fadd FPR:$rs1, FPR:$rs2))]>;
