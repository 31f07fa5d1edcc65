include "mini.td"

let Namespace = "Mini" in {
  def low : SubRegIndex<32, 0>;
  def high : SubRegIndex<32, 32>;
  let SubRegs = [R0, R1], SubRegIndices = [low, high] in def D0 : Register<"d0">;
}
def PAIR : RegisterClass<"Mini", [i64], 64, (add D0)>;
let Namespace = "Mini" in def byte : SubRegIndex<8, 0>;

def ZERO : Inst<(outs GPR:$d), (ins)>;
def : Pat<(i64 (zext GPR:$x)), (REG_SEQUENCE PAIR, GPR:$x, low, (ZERO), high)>;
