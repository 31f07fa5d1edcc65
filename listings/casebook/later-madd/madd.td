include "a64.td"

// ANCHOR: madd
def MADDXrrr : Inst<"madd $d, $a, $b, $c",
                    (outs GPR64:$d), (ins GPR64:$a, GPR64:$b, GPR64:$c)>;

def : Pat<(mul GPR64:$a, GPR64:$b), (MADDXrrr GPR64:$a, GPR64:$b, XZR)>;
// ANCHOR_END: madd
