include "toy06.td"

def add_once : PatFrag<(ops node:$x, node:$y), (add node:$x, node:$y)> {
  let HasOneUse = true;
}

def ADD3I : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b, i32imm:$k),
                 [(set GPR:$rd, (add (add GPR:$a, GPR:$b), imm:$k))]>;
