include "toy-base.td"

def Many : RegisterClass<"Toy", [i32, i64], 128, (add GPR)>;
def OP : Inst<(outs unknown:$rd), (ins unknown:$rs)>;

// Only i64 is bigger than i32.
def : Pat<(sext_inreg Many:$a, i32), (OP $a)>;
