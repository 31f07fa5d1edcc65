include "toy-base.td"

def Any32 : RegisterClass<"Toy", [i32, f32], 32, (add GPR)>;

// ANCHOR: fix
def PUT : Inst<(outs), (ins Any32:$value, GPR:$address)>;

foreach vt = [i32, f32] in
  def : Pat<(store vt:$value, GPR:$address), (PUT $value, $address)>;
// ANCHOR_END: fix
