// Value types: what flows along an edge of the SelectionDAG.
//
// A type says how many bits there are, and whether they are an integer, a float or a vector. It
// does not say whether an integer is signed (the operation does), and a pointer is just an
// integer of the right width.

// `value` is the type's number in LLVM's MVT enumeration. Sets of types print in that order.
class ValueType<int size, int value> {
  int Value = value;
  int Size = size; // in bits
  string Namespace = "MVT";
  string LLVMName = NAME;

  bit isInteger = false;
  bit isFP = false;

  bit isVector = false;
  bit isScalable = false;
  int nElem = 1;
  ValueType ElementType = ?;
  bit isRISCVVecTuple = false;
  int NF = 0;

  bit isNormalValueType = true; // false if no node can have this type
  bit isOverloaded = false;     // true if it stands for a family of types
}

class VTInt<int size, int value> : ValueType<size, value> { let isInteger = true; }
class VTFP<int size, int value> : ValueType<size, value> { let isFP = true; }
class VTAny<int value> : ValueType<0, value> { let isOverloaded = true; }

// A vector of integers counts as an integer type, and a vector of floats as a float type.
class VTVec<int nelem, ValueType elt, int value> : ValueType<!mul(nelem, elt.Size), value> {
  let isVector = true;
  let nElem = nelem;
  let ElementType = elt;
  let isInteger = elt.isInteger;
  let isFP = elt.isFP;
}

// A vector whose length is `nelem` times a factor that is known only at run time.
class VTScalableVec<int nelem, ValueType elt, int value> : VTVec<nelem, elt, value> {
  let isScalable = true;
}

// Marks a type as a pointer, for GlobalISel, which tells pointers from integers.
class PtrValueType<ValueType scalar, int addrspace> : ValueType<scalar.Size, scalar.Value> {
  int AddrSpace = addrspace;
}

// v4i32 is four lanes of i32. Each element type has a run of numbers that starts at `first`.
multiclass PreludeVectors<ValueType element, int first, list<int> lanes> {
  foreach i = !range(lanes) in
    def "v" # lanes[i] # element : VTVec<lanes[i], element, !add(first, i)>;
}

// nxv4i32 is "n times" four lanes of i32. The lane counts double from 1.
multiclass PreludeScalableVectors<ValueType element, int first, int count> {
  foreach i = !range(count) in
    def "nxv" # !shl(1, i) # element : VTScalableVec<!shl(1, i), element, !add(first, i)>;
}

defset list<ValueType> ValueTypes = {
  def i1   : VTInt<1, 2>;
  def i2   : VTInt<2, 3>;
  def i4   : VTInt<4, 4>;
  def i8   : VTInt<8, 5>;
  def i16  : VTInt<16, 6>;
  def i32  : VTInt<32, 7>;
  def i64  : VTInt<64, 8>;
  def i128 : VTInt<128, 9>;

  def bf16    : VTFP<16, 10>;
  def f16     : VTFP<16, 11>;
  def f32     : VTFP<32, 12>;
  def f64     : VTFP<64, 13>;
  def f80     : VTFP<80, 14>;
  def f128    : VTFP<128, 15>;
  def ppcf128 : VTFP<128, 16>;

  defm "" : PreludeVectors<i1, 17, [1, 2, 3, 4, 8, 16, 32, 64, 128, 256, 512, 1024]>;
  defm "" : PreludeVectors<i8, 35, [1, 2, 3, 4, 8, 16, 32, 64, 128, 256]>;
  defm "" : PreludeVectors<i16, 47, [1, 2, 3, 4, 8, 16, 32, 64, 128]>;
  defm "" : PreludeVectors<i32, 59, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 32, 64]>;
  defm "" : PreludeVectors<i64, 80, [1, 2, 3, 4, 8, 16, 32]>;
  defm "" : PreludeVectors<i128, 90, [1]>;
  defm "" : PreludeVectors<f16, 91, [1, 2, 3, 4, 8, 16, 32, 64]>;
  defm "" : PreludeVectors<bf16, 103, [1, 2, 3, 4, 8, 16, 32]>;
  defm "" : PreludeVectors<f32, 113, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 32, 64]>;
  defm "" : PreludeVectors<f64, 133, [1, 2, 3, 4, 8, 16, 32]>;

  defm "" : PreludeScalableVectors<i1, 143, 7>;
  defm "" : PreludeScalableVectors<i8, 150, 7>;
  defm "" : PreludeScalableVectors<i16, 157, 6>;
  defm "" : PreludeScalableVectors<i32, 163, 6>;
  defm "" : PreludeScalableVectors<i64, 169, 6>;
  defm "" : PreludeScalableVectors<f16, 175, 6>;
  defm "" : PreludeScalableVectors<bf16, 181, 6>;
  defm "" : PreludeScalableVectors<f32, 187, 5>;
  defm "" : PreludeScalableVectors<f64, 192, 4>;

  // Things that are not data: a chain, a basic block, a condition code.
  def OtherVT : ValueType<0, 1> { let LLVMName = "Other"; }
  // An edge that keeps two nodes next to each other.
  def Glue : ValueType<0, 229>;
  def isVoid : ValueType<0, 230>;
  // The contents of a register that no other type describes, such as a pair.
  def untyped : ValueType<8, 231> { let LLVMName = "Untyped"; }

  let isNormalValueType = false in {
    // The integer type of a pointer, whichever that is on this target.
    def iPTR : ValueType<0, 510>;

    def token : ValueType<0, 504>;
    def MetadataVT : ValueType<0, 505> { let LLVMName = "Metadata"; }

    // For intrinsics that take any pointer, vector, float, integer, or anything at all.
    def pAny : VTAny<506>;
    def vAny : VTAny<507>;
    def fAny : VTAny<508>;
    def iAny : VTAny<509>;
    def Any  : VTAny<511>;
  }
}
