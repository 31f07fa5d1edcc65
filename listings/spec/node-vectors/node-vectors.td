include "toy-base.td"

def Many : RegisterClass<"Toy", [f32, v2i32, v4i32, v4f32], 128, (add GPR)>;
def OP : Inst<(outs unknown:$rd), (ins unknown:$rs)>;

def element : SDNode<"ToyISD::ELEMENT", SDTypeProfile<1, 1, [SDTCisEltOfVec<0, 1>]>>;
def floats : SDNode<"ToyISD::FLOATS", SDTypeProfile<1, 1, [SDTCVecEltisVT<0, f32>]>>;
def half : SDNode<"ToyISD::HALF", SDTypeProfile<1, 1, [SDTCisSubVecOfVec<0, 1>]>>;

foreach op = [element, floats, half] in
  def : Pat<(op v4i32:$a), (OP $a)>;
