include "toy13.td"

// Each shifts the byte at $at in place, by 0 to 7 bits. SRAB fills with copies of
// the byte's top bit, and the other two with zeros.
class ByteShift : Inst<(outs), (ins mem:$at, i32imm:$n)>;
def SLLB : ByteShift;
def SRLB : ByteShift;
def SRAB : ByteShift;

// Your patterns go here.
