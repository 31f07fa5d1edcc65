// `KnownBits`, as C++ handles it. Its arithmetic is that of the crate `isel_hooks`.

struct KnownBits {
  APInt Zero, One;
  KnownBits() {}
  KnownBits(unsigned Width) : Zero(Width, 0), One(Width, 0) {}
  KnownBits(APInt Zeros, APInt Ones) : Zero(Zeros), One(Ones) {}
  static KnownBits makeConstant(APInt Value) { return KnownBits(~Value, Value); }

  unsigned getBitWidth() { return Zero.getBitWidth(); }
  bool isUnknown() { return !(Zero | One); }
  bool isConstant() { return (Zero | One).isAllOnes(); }
  bool isZero() { return Zero.isAllOnes(); }
  bool isNegative() { return One.isNegative(); }
  bool isNonNegative() { return Zero.isNegative(); }
  APInt getConstant() { return One; }
  APInt getMinValue() { return One; }
  APInt getMaxValue() { return ~Zero; }
  unsigned countMinLeadingZeros() { return Zero.countl_one(); }
  unsigned countMinTrailingZeros() { return Zero.countr_one(); }
  unsigned countMaxLeadingZeros() { return One.countl_zero(); }
  unsigned countMaxTrailingZeros() { return One.countr_zero(); }
  unsigned countMaxActiveBits() { return getMaxValue().getActiveBits(); }

  unsigned countMinSignBits() { return std::max(1u, std::max(Zero.countl_one(), One.countl_one())); }
  bool isNonZero() { return !One.isZero(); }
  bool isAllOnes() { return One.isAllOnes(); }

  void resetAll() { Zero.clearAllBits(); One.clearAllBits(); }
  void setAllZero() { Zero.setAllBits(); One.clearAllBits(); }
  void setAllOnes() { Zero.clearAllBits(); One.setAllBits(); }
  KnownBits anyextOrTrunc(unsigned Width) { return anyext(Width); }
  KnownBits zextOrTrunc(unsigned Width) { return Width > getBitWidth() ? zext(Width) : trunc(Width); }
  KnownBits sextOrTrunc(unsigned Width) { return Width > getBitWidth() ? sext(Width) : trunc(Width); }
  KnownBits trunc(unsigned Width) { return anyext(Width); }
  KnownBits anyext(unsigned Width) { return {Zero.zextOrTrunc(Width), One.zextOrTrunc(Width)}; }
  KnownBits zext(unsigned Width) { return {~getMaxValue().zext(Width), One.zext(Width)}; }
  KnownBits sext(unsigned Width) { return {Zero.sext(Width), One.sext(Width)}; }
  KnownBits intersectWith(KnownBits Other) { return {Zero & Other.Zero, One & Other.One}; }
  KnownBits unionWith(KnownBits Other) { return {Zero | Other.Zero, One | Other.One}; }
  KnownBits sextInReg(unsigned Width) { return trunc(Width).sext(getBitWidth()); }
  KnownBits extractBits(unsigned Width, unsigned At) { return {Zero.extractBits(Width, At), One.extractBits(Width, At)}; }
  KnownBits concat(KnownBits Low) { return {Zero.concat(Low.Zero), One.concat(Low.One)}; }
  KnownBits byteSwap() { return {Zero.byteSwap(), One.byteSwap()}; }
  KnownBits reverseBits() { return {Zero.reverseBits(), One.reverseBits()}; }
  void insertBits(KnownBits Part, unsigned At) { Zero.insertBits(Part.Zero, At); One.insertBits(Part.One, At); }
  void makeNegative() { One.setSignBit(); }
  void makeNonNegative() { Zero.setSignBit(); }
  bool hasConflict() { return Zero.intersects(One); }
  unsigned countMinLeadingOnes() { return One.countl_one(); }
  unsigned countMinTrailingOnes() { return One.countr_one(); }
  unsigned countMinPopulation() { return One.popcount(); }
  unsigned countMaxPopulation() { return getMaxValue().popcount(); }
  unsigned countMaxSignificantBits() { return getBitWidth() + 1 - countMinSignBits(); }
  static bool haveNoCommonBitsSet(KnownBits A, KnownBits B) { return (A.Zero | B.Zero).isAllOnes(); }

  KnownBits operator&(KnownBits Other) { return knownBitsOf(ISD::AND, *this, Other); }
  KnownBits operator|(KnownBits Other) { return knownBitsOf(ISD::OR, *this, Other); }
  KnownBits operator^(KnownBits Other) { return knownBitsOf(ISD::XOR, *this, Other); }
  bool operator==(KnownBits Other) { return Zero == Other.Zero && One == Other.One; }
  static KnownBits add(KnownBits A, KnownBits B, bool NSW = false, bool NUW = false) {
    return knownBitsOf(ISD::ADD, A, B, NUW, NSW);
  }
  static KnownBits sub(KnownBits A, KnownBits B, bool NSW = false, bool NUW = false) {
    return knownBitsOf(ISD::SUB, A, B, NUW, NSW);
  }
  static KnownBits computeForAddSub(bool Adds, bool NSW, bool NUW, KnownBits A, KnownBits B) {
    return Adds ? add(A, B, NSW, NUW) : sub(A, B, NSW, NUW);
  }
  static KnownBits shl(KnownBits A, KnownBits By, bool NUW = false, bool NSW = false) {
    return knownBitsOf(ISD::SHL, A, By, NUW, NSW);
  }
  static KnownBits lshr(KnownBits A, KnownBits By) { return knownBitsOf(ISD::SRL, A, By); }
  static KnownBits ashr(KnownBits A, KnownBits By) { return knownBitsOf(ISD::SRA, A, By); }
  static KnownBits mul(KnownBits A, KnownBits B) { return knownBitsOf(ISD::MUL, A, B); }
  static KnownBits mulhu(KnownBits A, KnownBits B) { return knownBitsOf(ISD::MULHU, A, B); }
  static KnownBits mulhs(KnownBits A, KnownBits B) { return knownBitsOf(ISD::MULHS, A, B); }
  static KnownBits udiv(KnownBits A, KnownBits B) { return knownBitsOf(ISD::UDIV, A, B); }
  static KnownBits urem(KnownBits A, KnownBits B) { return knownBitsOf(ISD::UREM, A, B); }
  static KnownBits umax(KnownBits A, KnownBits B) { return knownBitsOf(ISD::UMAX, A, B); }
  static KnownBits umin(KnownBits A, KnownBits B) { return knownBitsOf(ISD::UMIN, A, B); }
  static KnownBits smax(KnownBits A, KnownBits B) { return knownBitsOf(ISD::SMAX, A, B); }
  static KnownBits smin(KnownBits A, KnownBits B) { return knownBitsOf(ISD::SMIN, A, B); }
};

