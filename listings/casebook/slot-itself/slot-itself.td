include "mini.td"

def SLOT_ADDR : Inst<(outs GPR:$d), (ins i32imm:$slot)>;

// ANCHOR: pat
def : Pat<(i32 frameindex:$slot), (SLOT_ADDR tframeindex:$slot)>;
// ANCHOR_END: pat
