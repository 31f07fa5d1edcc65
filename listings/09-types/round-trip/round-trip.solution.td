include "toy09.td"

def ACC : Register<"acc"> { let Namespace = "Toy"; }
def Wide : RegisterClass<"Toy", [i64], 64, (add ACC)>;

def FCHOP : Inst<(outs FPR:$rd), (ins FPR:$rs),
                 [(set FPR:$rd, (sint_to_fp (i32 (fp_to_sint FPR:$rs))))]>;
