// Calls, and jumps to an address.

// ANCHOR: convention
// A function with `...` takes all on the stack, so that a `va_list` is one pointer.
def CC_Toy : CallingConv<[
  CCIfNotVarArg<CCIfType<[i32], CCAssignToReg<[X10, X11, X12, X13, X14, X15, X16, X17]>>>,
  CCIfNotVarArg<CCIfType<[f32], CCAssignToReg<[F10, F11, F12, F13, F14, F15, F16, F17]>>>,
  CCIfSplit<CCAssignToStack<4, 8>>,
  CCAssignToStack<4, 4>]>;

def RetCC_Toy : CallingConv<[CCIfType<[i32], CCAssignToReg<[X10, X11]>>,
                             CCIfType<[f32], CCAssignToReg<[F10, F11]>>]>;
// ANCHOR_END: convention

// ANCHOR: saved
// X1 is among them, so that a function which makes a call saves its own return address.
def CSR_Toy : CalleeSavedRegs<(add X1, X8, X9, (sequence "X%u", 18, 27),
                                   F8, F9, (sequence "F%u", 18, 27))>;
// ANCHOR_END: saved

// ANCHOR: callees
// The functions that legalization calls, such as `__divdi3`, have only a name.
def : Pat<(toy_call texternalsym:$callee), (CALL texternalsym:$callee)>;

let isCall = true, Defs = [X1] in
def JALR : Inst<(outs), (ins GPR:$callee), [(toy_call GPR:$callee)]>;
// ANCHOR_END: callees

// ANCHOR: tables
let isBranch = true, isIndirectBranch = true, isTerminator = true, isBarrier = true in
def JR : Inst<(outs), (ins GPR:$target), [(brind GPR:$target)]>;

foreach leaf = [tjumptable, tblockaddress, tconstpool] in {
  def : Pat<(i32 (toy_hi leaf:$at)), (LUI leaf:$at)>;
  def : Pat<(toy_add_lo GPR:$hi, leaf:$at), (ADDI GPR:$hi, leaf:$at)>;
}
// ANCHOR_END: tables

let isTrap = true in
def UNIMP : Inst<(outs), (ins), [(trap)]>;
