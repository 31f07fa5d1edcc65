include "toy-base.td"

let Namespace = "Toy" in {
  def LO : Register<"lo">;
  def HI : Register<"hi">;
}
def LoReg : RegisterClass<"Toy", [i32], 32, (add LO)>;
def HiReg : RegisterClass<"Toy", [i32], 32, (add HI)>;

def MULW : Inst<(outs LoReg:$lo, HiReg:$hi), (ins GPR:$rs1, GPR:$rs2),
                [(set LoReg:$lo, HiReg:$hi, (umullohi GPR:$rs1, GPR:$rs2))]>;
