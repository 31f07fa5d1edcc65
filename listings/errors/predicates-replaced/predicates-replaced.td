include "toy-base.td"

def HasDiv : Predicate<"Subtarget->hasDiv()">;
def HasRem : Predicate<"Subtarget->hasRem()">;

multiclass Divide<SDNode quotient, SDNode remainder> {
  def Q : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
               [(set GPR:$rd, (quotient GPR:$rs1, GPR:$rs2))]>;
  def R : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
               [(set GPR:$rd, (remainder GPR:$rs1, GPR:$rs2))]>,
          Requires<[HasRem]>;
}

let Predicates = [HasDiv] in
defm DIV : Divide<sdiv, srem>;
