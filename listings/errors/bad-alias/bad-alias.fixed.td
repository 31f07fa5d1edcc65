include "toy-base.td"

def SUB : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b)> {
  let AsmString = "sub $rd, $a, $b";
}
def : InstAlias<"neg $rd, $b", (SUB GPR:$rd, X0, GPR:$b)>;
