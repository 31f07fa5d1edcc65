include "toy-base.td"

def Is64 : Predicate<"Subtarget->is64Bit()">;
def Mode64 : HwMode<"+64bit", [Is64]>;
def XLenVT : ValueTypeByHwMode<[DefaultMode, Mode64], [i32, i64]>;
def XPR : RegisterClass<"Toy", [XLenVT], 32, (add GPR)> {
  let RegInfos = RegInfoByHwMode<[DefaultMode, Mode64],
                                 [RegInfo<32, 32, 32>, RegInfo<64, 64, 64>]>;
}

def MUL : Inst<(outs XPR:$rd), (ins XPR:$rs1, XPR:$rs2)>;

def : Pat<(XLenVT (mul XPR:$a, XPR:$b)), (MUL XPR:$a, XPR:$b)>;
