include "toy-base.td"

let Namespace = "Toy" in {
  def LO : Register<"lo">;
  def HI : Register<"hi">;
}
def LoReg : RegisterClass<"Toy", [i32], 32, (add LO)>;
def HiReg : RegisterClass<"Toy", [i32], 32, (add HI)>;

let Defs = [LO, HI] in
def MULW : Inst<(outs), (ins GPR:$rs1, GPR:$rs2),
                [(set LO, HI, (umullohi GPR:$rs1, GPR:$rs2))]>;
