//! `isel verify`: each mistake is caught, and its repair passes.

use isel::{Disk, Status};

use crate::check::{case, root};
use crate::{Ran, run};

const MACHINE: &str = "
def simm12 : Operand<i32>, ImmLeaf<i32, [{ return isInt<12>(Imm); }]>;
class RR<SDPatternOperator op>
  : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (op GPR:$a, GPR:$b))]>;
def SUB : RR<sub>;
def XOR : RR<xor>;
def SRL : RR<srl>;
def SRA : RR<sra>;
def SLT : RR<setlt>;
def ADDI : Inst<(outs GPR:$d), (ins GPR:$a, simm12:$k), [(set GPR:$d, (add GPR:$a, simm12:$k))]>;
def LUI : Inst<(outs GPR:$d), (ins i32imm:$k)>;
class Make<code value> : SDNodeXForm<imm,
  \"int64_t K = N->getSExtValue(); return CurDAG->getSignedTargetConstant(\" # value # \", SDLoc(N), MVT::i32);\">;
";

const LUI: &str = "(LUI $k) = (shl $k, 12)";

fn verify(text: &str, meanings: &str) -> Ran {
    let sources = case(&format!("{MACHINE}{text}")).with("case.meanings", meanings);
    run(&sources, &["verify", "case.td"])
}

/// `text` with `wrong` for its `@` has a counterexample, and with `right` has none.
fn caught(text: &str, wrong: &str, right: &str, meanings: &str) -> Ran {
    let passed = verify(&text.replace('@', right), meanings);
    assert_eq!(passed.status, Status::Done, "{}{}", passed.err, passed.out);
    assert!(passed.out.contains("none in "), "{}", passed.out);
    let failed = verify(&text.replace('@', wrong), meanings);
    assert_eq!(failed.status, Status::Failed, "{}", failed.out);
    assert!(failed.err.starts_with("error[wrong-value]"), "{}", failed.err);
    failed
}

#[test]
fn swapped_operands() {
    let text = "def : Pat<(i32 (setgt GPR:$a, GPR:$b)), (SLT @)>;";
    caught(text, "GPR:$a, GPR:$b", "GPR:$b, GPR:$a", "");
}

#[test]
fn an_arithmetic_shift_for_a_logical_one() {
    let text = "def : Pat<(srl GPR:$a, (i32 (and GPR:$n, 31))), (@ GPR:$a, GPR:$n)>;";
    let ran = caught(text, "SRA", "SRL", "");
    assert!(ran.err.contains("with $a = 0xffffffff (-1), $n = 0x00000001 (1)"), "{}", ran.err);
    assert!(ran.out.contains("= 0x7fffffff (2147483647)"), "{}", ran.out);
}

#[test]
fn a_range_that_is_off_by_one() {
    let text = "def less : ImmLeaf<i32, [{ return Imm >= 2048 && Imm <= @; }]>;
        def rest : Make<[{ K - 2047 }]>;
        def : Pat<(add GPR:$a, less:$k), (ADDI (ADDI GPR:$a, 2047), (rest imm:$k))>;";
    let ran = caught(text, "4095", "4094", "");
    assert!(ran.err.contains("`ADDI` is given 2048"), "{}", ran.err);
}

#[test]
fn a_split_that_forgets_the_sign_of_the_low_half() {
    let text = "def low : Make<[{ SignExtend64<12>(K) }]>;
        def high : Make<[{ (@ >> 12) & 0xfffff }]>;
        def : Pat<(i32 imm:$k), (ADDI (LUI (high imm:$k)), (low imm:$k))>;";
    caught(text, "K", "(K + 0x800)", LUI);
    // The same, with `LUI` known only from a pattern that goes through a transform.
    let by_pattern = "def upper : ImmLeaf<i32, [{ return (Imm & 0xfff) == 0; }]>;
        def top : Make<[{ (K >> 12) & 0xfffff }]>;
        def : Pat<(i32 upper:$k), (LUI (top imm:$k))>;";
    caught(&format!("{by_pattern}{text}"), "K", "(K + 0x800)", "");
}

#[test]
fn a_one_node_pattern_gives_the_meaning() {
    let text = "def : Pat<(umin GPR:$a, GPR:$b), (BIN GPR:$a, GPR:$b)>;
        def : Pat<(usubsat GPR:$a, GPR:$b), (SUB GPR:$a, @)>;";
    caught(text, "GPR:$b", "(BIN GPR:$a, GPR:$b)", "");
}

#[test]
fn an_undefined_source_allows_any_result() {
    let text = "def : Pat<(@ GPR:$a), (UN GPR:$a)>;";
    caught(text, "cttz", "cttz_zero_undef", "(UN $a) = (select (seteq $a, 0), -1, (cttz $a))");
    let text = "def : Pat<(i64 (@ GPR:$a)), (REG_SEQUENCE Pair, GPR:$a, lo, GPR:$a, hi)>;";
    caught(text, "sext", "anyext", "");
}

#[test]
fn a_predicate_on_a_node_limits_the_inputs() {
    let text = "def apart : PatFrag<(ops node:$a, node:$b), (or node:$a, node:$b),
          [{ return N->getFlags().hasDisjoint(); }]>;
        def : Pat<(@ GPR:$a, GPR:$b), (XOR GPR:$a, GPR:$b)>;";
    caught(text, "or", "apart", "");
}

#[test]
fn what_cannot_be_run_says_why() {
    let text = "def odd : ImmLeaf<i32, [{ return askTheOracle(Imm); }]>;
        def : Pat<(add GPR:$a, odd:$k), (ADDI GPR:$a, imm:$k)>;
        def : Pat<(ctpop GPR:$a), (UN (UN GPR:$a))>;
        def : Pat<(fadd FPR:$a, FPR:$b), (FBIN FPR:$a, FPR:$b)>;";
    let ran = verify(text, "");
    assert_eq!(ran.status, Status::Done);
    for reason in ["askTheOracle", "nothing says what `UN` computes", "not a scalar integer"] {
        assert!(ran.out.contains(reason), "{reason}: {}", ran.out);
    }
    assert!(!ran.out.contains("none in"), "{}", ran.out);
}

#[test]
fn a_wrong_meanings_file_is_refused_with_its_cause() {
    let deep = format!("(UN $a) = {}$a", "(ctpop ".repeat(100_000));
    let cases = [
        ("(LIU $k) = $k", "did you mean `LUI`"),
        ("(LUI $d, $k) = $k", "takes 1 operand, not 2"),
        ("(LUI $k) = (shl $n, 12)", "`$n` is not bound"),
        ("(LUI $k) = (shl $k 12)", "expected `,` or `)`"),
        ("(LUI $k) =\u{a0}$k", "no-break space"),
        ("(LUI $k) = (shl $k,", "the end of the file"),
        (&deep, "limit of 32"),
    ];
    for (meanings, words) in cases {
        let ran = verify("", meanings);
        assert!(ran.status == Status::Failed && ran.err.contains(words), "{words}");
    }
}

#[test]
fn meanings_that_go_round_in_a_circle_end() {
    let meanings =
        "\u{feff}(UN $a) = (BIN (UN $a), (UN $a))\r\n(BIN $a, $b) = (UN (BIN $b, $a))\r\n";
    let ran = verify("def : Pat<(ctpop GPR:$a), (UN (UN GPR:$a))>;", meanings);
    assert!(ran.out.contains("no meaning of `UN` covers"), "{}{}", ran.err, ran.out);
}

#[test]
fn the_book_s_target_is_right() {
    let toy = Disk::at(root().join("listings/shared/toy"));
    let ran = run(&toy, &["verify", "toy15.td"]);
    assert_eq!(ran.status, Status::Done, "{}", ran.err);
    assert!(ran.out.matches("none in").count() > 10, "{}", ran.out);
    assert!(run(&toy, &["check", "toy15.td"]).err.ends_with("nothing to report.\n"));
}

#[test]
fn a_predicate_of_white_space_is_code_that_accepts_nothing_known() {
    let text = "def blank : ImmLeaf<i32, [{ }]>;
        def : Pat<(xor GPR:$a, blank:$k), (ADDI GPR:$a, imm:$k)>;";
    let ran = verify(text, "");
    assert_eq!(ran.status, Status::Done, "{}", ran.err);
    assert!(ran.out.contains("not checked: `blank` cannot be run"), "{}", ran.out);
}
