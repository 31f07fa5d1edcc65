include "toy-base.td"

def Many : RegisterClass<"Toy", [f32, v4f32], 128, (add GPR)>;
def OP : Inst<(outs unknown:$rd), (ins unknown:$rs)>;

def whole : SDNode<"ToyISD::INT", SDTypeProfile<1, 1, [SDTCisInt<0>]>>;
def vec : SDNode<"ToyISD::VEC", SDTypeProfile<1, 1, [SDTCisVec<0>]>>;
def real : SDNode<"ToyISD::REAL", SDTypeProfile<1, 1, [SDTCisFP<0>, SDTCisSameSizeAs<0, 1>]>>;
def byte : SDNode<"ToyISD::BYTE", SDTypeProfile<1, 1, [SDTCisVT<0, i8>]>>;
def pointer : SDNode<"ToyISD::POINTER", SDTypeProfile<1, 1, [SDTCisPtrTy<0>]>>;

foreach op = [whole, vec, real, byte, pointer] in
  def : Pat<(op GPR:$a), (OP $a)>;
