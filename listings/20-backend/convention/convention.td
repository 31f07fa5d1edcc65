include "toy15.td"

// ANCHOR: small
def CC_Small : CallingConv<[
  CCIfType<[i32], CCAssignToReg<[X10, X11]>>,
  CCAssignToStack<4, 4>]>;
// ANCHOR_END: small
