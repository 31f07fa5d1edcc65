//! Functions that mix the types of C++, and none of whose results is undefined.

use super::Dice;

pub const PRELUDE: &str = "
#define TWICE(X) ((X) + (X))
#define LOOSE(X) X + 1
struct Fields { unsigned Low : 3; int Middle : 5; uint64_t High : 40; bool Flag : 1; };
struct Wrapped {
  int64_t N;
  Wrapped(int64_t Given) : N(Given) {}
  Wrapped operator+(const Wrapped &Other) const { return Wrapped(N - Other.N); }
  Wrapped &operator|=(int By) { N = N * 3 + By; return *this; }
  bool operator<(const Wrapped &Other) const { return N > Other.N; }
  explicit operator bool() const { return N & 1; }
};
enum Small : uint8_t { One = 1, Many = 200 };
static int which(int) { return 1; }
static int which(unsigned) { return 2; }
static int which(int64_t) { return 3; }
static int which(uint64_t) { return 4; }
static int which(bool) { return 5; }
static int which(double) { return 6; }
static int which(long long) { return 7; }
template <typename T> static T same(T N) { return N; }
template <typename T> static void bump(T &N) { N += 3; }
template <unsigned By, typename T> static auto moved(T N) { return N >> By; }
static int16_t narrow(uint8_t N, int64_t By = -300) { return N * By; }
";

const TYPES: [&str; 10] = [
    "bool", "int8_t", "uint8_t", "int16_t", "uint16_t", "int", "unsigned", "int64_t", "uint64_t",
    "char",
];

/// `$e` is an expression, `$v` a variable, `$t` a type, `$n` a literal and `$o` an operator.
#[rustfmt::skip]
const EXPRESSIONS: [&str; 26] = [
    "($e $o $e)", "($e $o $e)", "($e $o $e)", "($e ? $e : $e)", "($t)$e", "static_cast<$t>($e)", "(-$e)", "(~$e)", "(!$e)",
    "($e / (($e & 63) + 1))", "($e % (($e & 63) + 1))", "($e >> ($e & 31))", "((uint64_t)$e << ($e & 63))",
    "which($e)", "same($e)", "moved<3>($e)", "narrow($e)", "TWICE($v)", "(LOOSE($v) * 2)", "sizeof($v + $v)",
    "(int64_t)((float)(int)$e / 3)", "(int64_t)((double)(int16_t)$e * 0.7f)", "which((float)$e)",
    "(Wrapped($e) + Wrapped($e)).N", "(Wrapped($e) < Wrapped($e))", "(Wrapped($e) ? Many : $e)",
];

#[rustfmt::skip]
const STATEMENTS: [&str; 16] = [
    "$v = $e;", "$v += $e;", "$v ^= $e;", "$v *= $e;", "F.Low += $e; F.Middle = $e;", "F.High = $e; F.Flag = $e;", "bump($v);",
    "if ($e) $v = $e; else $v -= $e;",
    "for (uint8_t I = 250; I != 2; ++I) { if (I == 253) continue; $v += I; }",
    "switch ($e & 3) { case 0: $v = $e; case 1: $v += 1; break; default: $v -= $e; }",
    "{ auto &R = $v; auto Copy = R; R = $e; $v ^= Copy; }",
    "{ auto Old = [=] { return $e; }; auto New = [&] { return $e; }; A = $e; B = Old() + New(); }",
    "{ auto Count = [N = $v]() mutable { return N += 1; }; Count(); $v = Count(); }",
    "{ $t Table[3] = {}; Table[$e & 1] = $e; auto *P = &Table[0]; $v = P[1] - *P; }",
    "{ Wrapped W($e), Copy = W; W |= $e; $v = W.N - Copy.N; }",
    "{ auto X = $e; $v = which(X) + sizeof(X); }",
];

fn hole(dice: &mut Dice, kind: char, depth: u32) -> String {
    let template = match kind {
        'e' if depth == 0 => {
            dice.pick(&["$v", "$v", "$v", "$n", "F.Low", "F.Middle", "(uint64_t)F.High", "F.Flag"])
        }
        'e' => dice.pick(&EXPRESSIONS),
        'v' => dice.pick(&["A", "B", "C"]),
        't' => dice.pick(&TYPES),
        'o' => dice.pick(&["+", "-", "*", "&", "|", "^", "<", ">=", "==", "&&", "||"]),
        _ => return format!("{:#x}{}", dice.bits(), dice.pick(&["", "", "u", "L", "UL"])),
    };
    dice.fill(template, &mut |dice, kind| {
        let depth = dice.below(depth.max(1) as usize) as u32;
        hole(dice, kind, depth)
    })
}

pub fn function(dice: &mut Dice) -> String {
    let statements: String = (0..3).map(|_| dice.pick(&STATEMENTS)).collect();
    let template = format!(
        "$t A = $n; $t B = $n; $t C = $n; Fields F = {{5, -3, 77, true}}; {statements} return $e + A * 3 + B * 5 + C * 7;"
    );
    dice.fill(&template, &mut |dice, kind| hole(dice, kind, 2))
}
