// A side road in chapter 14: Toy with 64-bit values, held in pairs of registers.
include "toy01.td"

// ANCHOR: pairs
let Namespace = "Toy" in {
  def lo : SubRegIndex<32, 0>;   // size and offset, in bits
  def hi : SubRegIndex<32, 32>;

  foreach n = 0...15 in
    def D#n : Register<"d"#n> {
      let SubRegs = [!cast<Register>("X"#!mul(n, 2)),
                     !cast<Register>("X"#!add(!mul(n, 2), 1))];
      let SubRegIndices = [lo, hi];
    }
}

def Pair : RegisterClass<"Toy", [i64], 64, (sequence "D%u", 0, 15)>;
// ANCHOR_END: pairs

let hasSideEffects = false in {
  def ADDD : Inst<(outs Pair:$rd), (ins Pair:$rs1, Pair:$rs2),
                  [(set Pair:$rd, (add Pair:$rs1, Pair:$rs2))]>;
  def SRAI : Inst<(outs GPR:$rd), (ins GPR:$rs1, i32imm:$imm)>;
}
