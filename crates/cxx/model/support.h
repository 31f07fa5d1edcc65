// The files of this folder are the part of LLVM's API that can be said in terms of the rest, which
// is modelled in Rust. They are read as headers of every backend. Only the names, and the numbers of
// enums, are LLVM's. This one has what is in `Support` and `ADT`.

// Integers

uint64_t UINT64_C(uint64_t N) { return N; }
int64_t INT64_C(int64_t N) { return N; }
uint32_t UINT32_C(uint32_t N) { return N; }
uint32_t Lo_32(uint64_t N) { return N; }
uint32_t Hi_32(uint64_t N) { return N >> 32; }
uint64_t Make_64(uint64_t High, uint32_t Low) { return High << 32 | Low; }
uint64_t maxUIntN(unsigned Width) { return maskTrailingOnes<uint64_t>(Width); }
int64_t maxIntN(unsigned Width) { return maxUIntN(Width) / 2; }
int64_t minIntN(unsigned Width) { return ~maxIntN(Width); }
unsigned Log2_32_Ceil(uint32_t N) { return bit_width(N - 1); }
unsigned Log2_64_Ceil(uint64_t N) { return bit_width(N - 1); }
uint64_t NextPowerOf2(uint64_t N) { return N ? bit_floor(N) * 2 : 1; }
uint64_t PowerOf2Ceil(uint64_t N) { return N && N <= maxIntN(64) ? bit_ceil(N) : 0; }

// These work in the unsigned type that is as wide as the wider argument.
auto asCommon(auto N, auto Other) {
  if (sizeof(N) == 8 || sizeof(Other) == 8)
    return uint64_t(N);
  return uint32_t(N);
}
auto divideCeil(auto N, auto By) {
  auto Dividend = asCommon(N, By), Divisor = asCommon(By, N);
  return Dividend / Divisor + (Dividend % Divisor > 0);
}
auto alignTo(auto N, auto Unit) { return divideCeil(N, Unit) * asCommon(Unit, N); }
// This one divides in the types that it is given, and so a negative number is rounded up.
auto alignDown(auto N, auto Unit) { return asCommon(N - N % Unit, Unit); }
bool isAligned(uint64_t Unit, uint64_t N) { return N % Unit == 0; }
auto MinAlign(auto A, auto B) { return asCommon(A | B, B) & -asCommon(A | B, B); }
uint64_t commonAlignment(uint64_t A, uint64_t Offset) { return MinAlign(A, Offset); }

// Classes of floating-point number

enum FPClassTest {
  fcNone, fcSNan = 1, fcQNan = 2, fcNegInf = 4, fcNegNormal = 8, fcNegSubnormal = 16,
  fcNegZero = 32, fcPosZero = 64, fcPosSubnormal = 128, fcPosNormal = 256, fcPosInf = 512
};

// Memory

namespace SyncScope {
enum { SingleThread, System };
}

enum class AtomicOrdering {
  NotAtomic, Unordered, Monotonic, Acquire = 4, Release, AcquireRelease, SequentiallyConsistent
};
bool isStrongerThanUnordered(int Order) { return Order > AtomicOrdering::Unordered; }
bool isStrongerThanMonotonic(int Order) { return Order > AtomicOrdering::Monotonic; }
bool isReleaseOrStronger(int Order) { return Order >= AtomicOrdering::Release; }
bool isAcquireOrStronger(int Order) {
  return isStrongerThanMonotonic(Order) && Order != AtomicOrdering::Release;
}

void call_once(auto &Flag, auto Work) { Work(); }

// Containers

// What `insert` gives. A `SetVector` gives only the flag.
struct Inserted {
  auto first;
  bool second;
  operator bool() { return second; }
};

// An element of `enumerate`.
struct Enumerated {
  size_t Index;
  auto Element;
  size_t index() { return Index; }
  auto value() { return Element; }
};

struct StringSwitch {
  StringRef Text;
  std::optional<auto> Found;
  StringSwitch(StringRef Given) : Text(Given) {}
  auto &Case(StringRef Name, auto Result) {
    if (!Found && Text == Name)
      Found = Result;
    return *this;
  }
  auto &Cases(StringRef A, StringRef B, auto Result) { return Case(A, Result).Case(B, Result); }
  auto &Cases(StringRef A, StringRef B, StringRef C, auto Result) {
    return Cases(A, B, Result).Case(C, Result);
  }
  auto Default(auto Result) {
    if (Found)
      return *Found;
    return Result;
  }
};

struct BitVector {
  std::vector<bool> Bits;
  BitVector() {}
  BitVector(unsigned Size, bool Value = false) : Bits(Size, Value) {}
  unsigned size() { return Bits.size(); }
  unsigned count() { return llvm::count(Bits, true); }
  bool any() { return count() > 0; }
  bool none() { return !any(); }
  bool all() { return count() == size(); }
  bool test(unsigned At) { return Bits[At]; }
  bool &operator[](unsigned At) { return Bits[At]; }
  void set(unsigned At) { Bits[At] = true; }
  void reset(unsigned At) { Bits[At] = false; }
  void resize(unsigned Size, bool Value = false) { Bits.resize(Size, Value); }
};

// Floats, and integers that know if they are signed

struct APSInt {
  APInt Bits;
  bool Unsigned;
  APSInt(unsigned Width, bool IsUnsigned = true) : Bits(Width, 0), Unsigned(IsUnsigned) {}
  uint64_t getZExtValue() { return Bits.getZExtValue(); }
  int64_t getSExtValue() { return Bits.getSExtValue(); }
  int64_t getExtValue() { return Unsigned ? getZExtValue() : getSExtValue(); }
  bool isPowerOf2() { return Bits.isPowerOf2(); }
  unsigned logBase2() { return Bits.logBase2(); }
  bool isNegative() { return !Unsigned && Bits.isNegative(); }
};

struct APFloat {
  enum opStatus { opOK, opInvalidOp, opDivByZero, opOverflow = 4, opUnderflow = 8, opInexact = 16 };
  int convertToInteger(APSInt &Result, auto Mode, bool *IsExact) {
    auto [Bits, Status, Exact] = floatToInteger(this, Result.Bits.getBitWidth(), !Result.Unsigned, Mode);
    Result.Bits = Bits;
    *IsExact = Exact;
    return Status;
  }
};

