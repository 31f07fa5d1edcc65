//! The subset means what C++ means.

use isel_cxx::Answer;

use crate::{run, why_unknown};

/// Each is true in C++, and so its negation is false.
#[track_caller]
fn all_hold(expressions: &[&str], cpp: &str) {
    for expression in expressions {
        assert_eq!(run(&format!("return {expression};"), cpp), Answer::Yes(()), "{expression}");
        assert_eq!(
            run(&format!("return !({expression});"), cpp).as_bool(),
            Some(false),
            "{expression}"
        );
    }
}

#[test]
fn integers_have_their_widths_and_signs() {
    all_hold(
        &[
            "!(-1 < 1u)",
            "-1L < 1u",
            "(uint64_t)-1 > 0",
            "0xFFFFFFFF == -1 && 4294967295 != -1",
            "(int8_t)200 == -56 && (unsigned char)-1 == 255",
            "~(uint8_t)0 == -1",
            "(1 << 31) < 0 && (1LL << 31) > 0",
            "-7 / 2 == -3 && -7 % 2 == -1 && -8 >> 1 == -4",
            "(true ? -1 : 0u) > 0",
            "1'000 + 0b11 + 010 == 1011",
            "UINT32_MAX + 1 == 0 && std::numeric_limits<int16_t>::min() == -32768",
            "isInt<12>(-2048) && !isInt<12>(2048) && !isUInt<32>(-1) && isShiftedInt<4, 2>(-32)",
            "SignExtend64<12>(0x800) == -2048 && llvm::countr_zero(0u) == 32",
            "__builtin_popcount(-1LL) == 32 && __builtin_ctz(8) == 3 && __builtin_clzll(1) == 63",
            "isShiftedMask_64(0xFF0) && !isMask_32(6) && Log2_32(1024) == 10 && Hi_32(1ULL << 33) == 2",
            "APInt(8, -1, true).isAllOnes() && APInt(8, 0x80).sext(16) == 0xFF80",
            "(APInt::getHighBitsSet(32, 4) | 1).popcount() == 5",
        ],
        "",
    );
}

#[test]
fn what_has_no_defined_result_is_unknown() {
    for expression in ["1 << 32", "1 / (N->getNumOperands() - 2)"] {
        assert!(
            why_unknown(run(&format!("return {expression};"), "")).contains("no defined result")
        );
    }
    assert!(why_unknown(run("int X; return X == 0;", "")).contains("no known value"));
}

pub const HELPERS: &str = r#"
#define TWICE(X) ((X) + (X))
#define CASE(N) case Kind##N:
namespace llvm { namespace Toy {
enum Kind : uint8_t { Kind1 = 1, Kind2, Kind7 = Kind2 + 5 };
static const unsigned Table[] = {3, 1, 4};
} }
static cl::opt<bool> Enabled("toy-enabled", cl::Hidden, cl::init(true));
struct Mode {
  enum { Plain, Indexed } Form = Plain;
  int16_t Offset = 0;
  bool isPlain() const { return Form == Plain; }
  int total() const { return ::total(); }
};
static void bump(Mode &M, int By = 1) { M.Offset += By; M.Form = Mode::Indexed; }
static bool restores() {
  Mode M, Saved = M;
  bump(M, 0x8000);
  bool Wrapped = M.Offset == -32768 && Saved.isPlain();
  M = Saved;
  bump(M);
  return Wrapped && M.Offset == 1;
}
template <unsigned Bits, typename T> static T low(T X) { return X & maskTrailingOnes<T>(Bits); }
template <int N> static int which(int) { return N; }
static int which(int) { return 1; }
static int which(SDValue) { return 2; }
static int classify(unsigned K) {
  using namespace Toy;
  int Score = 0;
  switch (K) {
  CASE(1) Score += 1; [[fallthrough]];
  CASE(2) { Score += 10; break; }
  CASE(7) goto Shared;
  default:
    Score = 100;
  Shared:
    Score += 1000;
  }
  return Score;
}
static unsigned total() {
  unsigned Sum = 0;
  auto Add = [&](unsigned N) { Sum += N; };
  for (unsigned N : Toy::Table) Add(N);
  for (int I = 0; ; ++I) { if (I == 1) continue; if (I > 2) break; Add(10); }
#ifndef NDEBUG
  Sum = 0;
#endif
  assert(Sum == 0 && "never evaluated");
  LLVM_DEBUG(dbgs() << Sum);
  return Sum;
}
"#;

#[test]
fn helpers_are_found_and_run() {
    all_hold(
        &[
            "TWICE(1 + 2) == 6 && Toy::Kind7 == 7 && Enabled",
            "restores()",
            "low<4>(0xABu) == 0xB",
            "which(3) == 1 && which<7>(3) == 7 && which(Op) == 2",
            "classify(1) == 11 && classify(2) == 10 && classify(7) == 1000 && classify(9) == 1100",
            "total() == 28 && Mode().total() == 28",
            "any_of(N->ops(), [](SDValue V) { return isa<ConstantSDNode>(V); })",
        ],
        HELPERS,
    );
}

#[test]
fn a_statement_outside_the_subset_matters_only_if_it_is_reached() {
    assert_eq!(
        run("if (N->getNumOperands() == 3) { delete N; } return true;", ""),
        Answer::Yes(())
    );
    assert!(why_unknown(run("delete N; return true;", "")).contains("outside the subset"));
}

#[test]
fn every_limit_gives_unknown() {
    // The stack of a main thread. Unoptimised, the deepest call takes more than a test's 2 MiB.
    let thread = std::thread::Builder::new().stack_size(8 << 20);
    thread.spawn(reach_every_limit).unwrap().join().unwrap();
}

fn reach_every_limit() {
    assert!(why_unknown(run("while (true) {}", "")).contains("steps"));
    assert!(
        why_unknown(run("return f(1);", "bool f(int X) { return f(X + 1); }")).contains("deep")
    );
    let circle = why_unknown(run("return Hen;", "const int Hen = Egg; const int Egg = Hen;"));
    assert!(circle.contains("deep"), "{circle}");
    for nested in [
        format!("{}1{}", "(".repeat(9999), ")".repeat(9999)),
        "1 + ".repeat(9999) + "1",
        "!".repeat(9999) + "1",
    ] {
        assert!(why_unknown(run(&format!("return {nested};"), "")).contains("outside the subset"));
    }
    let chain = "void *P = nullptr; while (true) { auto Q = P; P = &Q; }";
    assert!(why_unknown(run(chain, "")).contains("steps"));
    let doubling: String = (0..60).map(|n| format!("#define M{n} M{0} M{0}\n", n + 1)).collect();
    assert!(why_unknown(run("return M0;", &doubling)).contains("outside the subset"));
}
