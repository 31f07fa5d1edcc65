include "toy08.td"

let Constraints = "$rd = $old" in
def MOVZ : Inst<(outs GPR:$rd), (ins GPR:$old, GPR:$test, GPR:$rs),
                [(set GPR:$rd, (select (i32 (setcc GPR:$test, 0, SETEQ)),
                                       GPR:$rs, GPR:$old))]>;

def : Pat<(select GPR:$c, GPR:$a, GPR:$b), (MOVZ $b, $c, $a)>;
