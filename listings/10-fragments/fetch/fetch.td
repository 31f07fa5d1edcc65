include "toy09.td"

// ANCHOR: fetch
def addr : ComplexPattern<i32, 1, "selectAddr">;

multiclass AddFromMemory<PatFrag fetch> {
  def m : Inst<(outs GPR:$rd), (ins GPR:$rs, GPR:$src),
               [(set GPR:$rd, (add GPR:$rs, (fetch addr:$src)))]>;
}

defm ADDW : AddFromMemory<load>;
defm ADDB : AddFromMemory<zextloadi8>;
// ANCHOR_END: fetch
