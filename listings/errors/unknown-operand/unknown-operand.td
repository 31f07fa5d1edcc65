include "toy-base.td"

def NEG : Inst<(outs GPR:$rd), (ins GPR:$rs1)> {
  let AsmString = "neg $rd, $rs";
  bits<5> rd;
  bits<5> rs;
  bits<16> Inst = {0b000001, rd, rs};
}
