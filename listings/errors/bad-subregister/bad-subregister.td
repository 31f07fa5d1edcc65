include "toy-base.td"

let Namespace = "Toy" in {
  def lo : SubRegIndex<32, 0>;
  def hi : SubRegIndex<32, 32>;
  def byte : SubRegIndex<8, 0>;

  let SubRegs = [X2, X3], SubRegIndices = [lo, hi] in
  def D1 : Register<"d1">;
}
def Pair : RegisterClass<"Toy", [i64], 64, (add D1)>;

def : Pat<(i32 (trunc Pair:$a)), (EXTRACT_SUBREG Pair:$a, byte)>;
