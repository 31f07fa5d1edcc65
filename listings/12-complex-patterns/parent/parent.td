include "toy12.td"

let WantsParent = true in
def scaled : ComplexPattern<iPTR, 2, "selectScaled">;

class ShortLoad<PatFrag op>
    : Inst<(outs GPR:$rd), (ins mem:$at), [(set GPR:$rd, (op scaled:$at))]>;

def LHS  : ShortLoad<sextloadi16>;
def LHUS : ShortLoad<zextloadi16>;
