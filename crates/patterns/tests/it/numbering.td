// Classes that overlap, with pairs and quadruples, so that TableGen infers many more.
def lo : SubRegIndex<32>;
def hi : SubRegIndex<32, 32>;
def front : SubRegIndex<64>;
def back : SubRegIndex<64, 64>;

let Namespace = "M" in
foreach n = 0...11 in
  def G#n : Register<"g"#n>;

def All : RegisterClass<"M", [i32], 32, (sequence "G%u", 0, 11)>;
def Low : RegisterClass<"M", [i32], 32, (trunc All, 6)>;
def Even : RegisterClass<"M", [i32], 32, (decimate All, 2)>;
def Aligned : RegisterClass<"M", [i32], 64, (shl All, 4)>;
def Few : RegisterClass<"M", [i32], 32, (add G1, G2, G9)>;
def Last : RegisterClass<"M", [i32], 32, (add G11)>;

def Pairs : RegisterTuples<[lo, hi], [(add All), (shl All, 1)]>;
def Quads : RegisterTuples<[front, back], [(add Pairs), (shl Pairs, 2)]>;
def Pair : RegisterClass<"M", [i64], 64, (add Pairs)>;
def Mixed : RegisterClass<"M", [i64], 64, (add (trunc Pair, 3), F0, F1)>;
def Quad : RegisterClass<"M", [v4i32], 128, (add Quads)>;
def Widest : RegisterClass<"M", [v4i32], 256, (add V0)>;
def PairOperand : RegisterOperand<Pair>;
