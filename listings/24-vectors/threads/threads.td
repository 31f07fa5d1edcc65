include "toy-base.td"

// ANCHOR: pats
let Namespace = "Toy" in
foreach n = 0...7 in
  def T#n : Register<"t"#n>;

def TR : RegisterClass<"Toy", [i32], 32, (sequence "T%u", 0, 7)>;  // a value for each thread

class Uniform<SDPatternOperator op>
    : PatFrag<(ops node:$a, node:$b), (op node:$a, node:$b), [{ return !N->isDivergent(); }]>;
class Divergent<SDPatternOperator op>
    : PatFrag<(ops node:$a, node:$b), (op node:$a, node:$b), [{ return N->isDivergent(); }]>;

def MUL  : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b),
                [(set GPR:$rd, (Uniform<mul> GPR:$a, GPR:$b))]>;
def TMUL : Inst<(outs TR:$td), (ins TR:$a, TR:$b),
                [(set TR:$td, (Divergent<mul> TR:$a, TR:$b))]>;
// ANCHOR_END: pats
