// Toy at the end of chapter 12: an addressing mode, and words in memory.
include "toy11.td"

// ANCHOR: addr
// The function is in ToyISelDAGToDAG.cpp. It returns a base and an offset.
def addr : ComplexPattern<iPTR, 2, "selectAddr">;

def mem : Operand<i32> { let MIOperandInfo = (ops GPR:$base, simm12:$offset); }
// ANCHOR_END: addr

// ANCHOR: words
class Load<PatFrag op>
    : Inst<(outs GPR:$rd), (ins mem:$at), [(set GPR:$rd, (op addr:$at))]>;
class Store<PatFrag op>
    : Inst<(outs), (ins GPR:$rs, mem:$at), [(op GPR:$rs, addr:$at)]>;

def LW : Load<load>;
def SW : Store<store>;
// ANCHOR_END: words

// ANCHOR: frame
// The address of a stack slot, when it is wanted as a value.
def to_tframeindex : SDNodeXForm<frameindex, [{
  return CurDAG->getTargetFrameIndex(N->getIndex(), MVT::i32);
}]>;
def : Pat<(i32 frameindex:$slot), (ADDI (i32 (to_tframeindex $slot)), 0)>;
// ANCHOR_END: frame
