include "toy06.td"

def add_once : PatFrag<(ops node:$x, node:$y), (add node:$x, node:$y)> {
  let HasOneUse = true;
}

def ADD3I : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b, i32imm:$k),
                 [(set GPR:$rd, (add (add_once GPR:$a, GPR:$b), imm:$k))]>;

def : Pat<(add (add_once GPR:$a, imm:$k), GPR:$b), (ADD3I $a, $b, imm:$k)>;
