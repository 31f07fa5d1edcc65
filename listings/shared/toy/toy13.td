// Toy at the end of chapter 13: bytes and halfwords, and calls.
include "toy12.td"

// ANCHOR: narrow
def LB  : Load<sextloadi8>;
def LBU : Load<zextloadi8>;
def LH  : Load<sextloadi16>;
def LHU : Load<zextloadi16>;
def SB  : Store<truncstorei8>;
def SH  : Store<truncstorei16>;

// Nobody will look at the upper bits, so either extension will do.
def : Pat<(i32 (extloadi8 addr:$at)), (LBU addr:$at)>;
def : Pat<(i32 (extloadi16 addr:$at)), (LHU addr:$at)>;
// ANCHOR_END: narrow

// ANCHOR: callseq
defvar TwoSizes = [SDTCisVT<0, i32>, SDTCisVT<1, i32>];
def callseq_start : SDNode<"ISD::CALLSEQ_START", SDCallSeqStart<TwoSizes>,
                           [SDNPHasChain, SDNPOutGlue]>;
def callseq_end   : SDNode<"ISD::CALLSEQ_END", SDCallSeqEnd<TwoSizes>,
                           [SDNPHasChain, SDNPOptInGlue, SDNPOutGlue]>;

// These make and release room on the stack. X2 is the stack pointer.
let isPseudo = true, Defs = [X2], Uses = [X2] in {
  def ADJCALLSTACKDOWN : Inst<(outs), (ins i32imm:$a, i32imm:$b),
                              [(callseq_start timm:$a, timm:$b)]>;
  def ADJCALLSTACKUP   : Inst<(outs), (ins i32imm:$a, i32imm:$b),
                              [(callseq_end timm:$a, timm:$b)]>;
}
// ANCHOR_END: callseq

// ANCHOR: call
def SDT_ToyCall : SDTypeProfile<0, -1, [SDTCisVT<0, i32>]>;
let Properties = [SDNPHasChain, SDNPOptInGlue, SDNPOutGlue, SDNPVariadic] in {
  def toy_call : SDNode<"RISCVISD::CALL", SDT_ToyCall>;
  def toy_tail : SDNode<"RISCVISD::TAIL", SDT_ToyCall>;
}

// X1 receives the return address.
let isCall = true, Defs = [X1] in
def CALL : Inst<(outs), (ins i32imm:$callee), [(toy_call tglobaladdr:$callee)]>;

let isCall = true, isReturn = true, isTerminator = true, isBarrier = true in
def TAIL : Inst<(outs), (ins i32imm:$callee), [(toy_tail tglobaladdr:$callee)]>;
// ANCHOR_END: call
