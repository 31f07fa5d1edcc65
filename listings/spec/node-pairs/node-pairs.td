include "toy-base.td"

def Many : RegisterClass<"Toy", [i64, f32, v4i32, v4f32], 128, (add GPR)>;
def OP : Inst<(outs unknown:$rd), (ins unknown:$rs)>;

def same : SDNode<"ToyISD::SAME", SDTypeProfile<1, 1, [SDTCisSameAs<0, 1>]>>;
def size : SDNode<"ToyISD::SIZE", SDTypeProfile<1, 1, [SDTCisFP<0>, SDTCisSameSizeAs<0, 1>]>>;
def count : SDNode<"ToyISD::COUNT", SDTypeProfile<1, 1, [SDTCisFP<0>, SDTCisSameNumEltsAs<0, 1>]>>;
def wider : SDNode<"ToyISD::WIDER", SDTypeProfile<1, 1, [SDTCisOpSmallerThanOp<1, 0>]>>;

def : Pat<(same f32:$a), (OP $a)>;
def : Pat<(size i32:$a), (OP $a)>;
def : Pat<(count v4i32:$a), (OP $a)>;
def : Pat<(wider i32:$a), (OP $a)>;
