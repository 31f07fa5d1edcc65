include "mini.td"

def PUT : Inst<(outs), (ins GPR:$v, GPR:$p, i32imm:$space)>;

class StoreTo<int space>
    : PatFrag<(ops node:$v, node:$p), (store node:$v, node:$p)> {
  let IsStore = true;
  let AddressSpaces = [space];
}

foreach space = [0, 1, 3] in
  def : Pat<(StoreTo<space> GPR:$v, GPR:$p), (PUT GPR:$v, GPR:$p, space)>;
