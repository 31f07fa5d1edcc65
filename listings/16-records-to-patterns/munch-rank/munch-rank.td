include "toy15.td"

let AddedComplexity = -4 in
def MSUB : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b, GPR:$c),
                [(set GPR:$rd, (sub GPR:$a, (mul GPR:$b, GPR:$c)))]>;

let hasSideEffects = false in {
  let CodeSize = 4 in def SUB_LONG  : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b)>;
  let CodeSize = 2 in def SUB_SHORT : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b)>;
}
def Long  : Pat<(sub (sub GPR:$a, GPR:$b), GPR:$c), (SUB (SUB_LONG $a, $b), $c)>;
def Short : Pat<(sub (sub GPR:$a, GPR:$b), GPR:$c), (SUB (SUB_SHORT $a, $b), $c)>;

let CodeSize = 8 in
def MULSUB : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b, GPR:$c),
                  [(set GPR:$rd, (sub (mul GPR:$a, GPR:$b), GPR:$c))]>;
def Apart : Pat<(sub (mul GPR:$a, GPR:$b), GPR:$c), (SUB (MUL $a, $b), $c)>;

let AddedComplexity = -6 in
def Twice : Pat<(mul GPR:$a, 2), (SLLI GPR:$a, 1)>;
