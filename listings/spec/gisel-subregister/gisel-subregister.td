include "mini.td"

let Namespace = "Mini" in {
  def low : SubRegIndex<32, 0>;
  def high : SubRegIndex<32, 32>;
  let SubRegs = [R0, R1], SubRegIndices = [low, high] in def D0 : Register<"d0">;
}
def PAIR : RegisterClass<"Mini", [i64], 64, (add D0)>;
def : Pat<(i32 (trunc PAIR:$d)), (EXTRACT_SUBREG PAIR:$d, low)>;
