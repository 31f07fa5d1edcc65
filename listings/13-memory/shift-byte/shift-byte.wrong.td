include "toy13.td"

// Each shifts the byte at $at in place, by 0 to 7 bits. SRAB fills with copies of
// the byte's top bit, and the other two with zeros.
class ByteShift : Inst<(outs), (ins mem:$at, i32imm:$n)>;
def SLLB : ByteShift;
def SRLB : ByteShift;
def SRAB : ByteShift;

def uimm3 : ImmLeaf<i32, [{ return isUInt<3>(Imm); }]>;

class InPlace<SDNode shift, PatFrag read, Instruction inst>
    : Pat<(truncstorei8 (shift (i32 (read addr:$at)), uimm3:$n), addr:$at),
          (inst addr:$at, imm:$n)>;

def : InPlace<shl, extloadi8, SLLB>;
def : InPlace<srl, zextloadi8, SRLB>;
def : InPlace<sra, sextloadi8, SRAB>;
