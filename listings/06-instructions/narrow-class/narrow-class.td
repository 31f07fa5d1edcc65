include "toy06.td"

def Low : RegisterClass<"Toy", [i32], 32, (sequence "X%u", 8, 15)>;

def MADD : Inst<(outs Low:$rd), (ins Low:$rs1, Low:$rs2, Low:$rs3),
                [(set Low:$rd, (add (mul Low:$rs1, Low:$rs2), Low:$rs3))]>;
