//! What `why` and the notes must say, and must not, where it would be easy to mislead.

use isel::MemorySources;

use crate::run;

const MINI: &str = include_str!("../../../../listings/corpus/cases/mini.td");

const TARGET: &str = r#"include "mini.td"
class RR<dag source> : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, source)]>;
def rare_add : PatFrag<(ops node:$a, node:$b), (add node:$a, node:$b), [{ return secret(N); }]>;
def RARE : RR<(rare_add GPR:$a, GPR:$b)>;
def ADD : RR<(add GPR:$a, GPR:$b)>;

def lone_shl : PatFrag<(ops node:$a, node:$b), (shl node:$a, node:$b), [{
  if (N->hasOneUse())
    return true;
  return false;
}]>;
def ORSH : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c), [(set GPR:$d, (or GPR:$c, (lone_shl GPR:$a, GPR:$b)))]>;
def OR : RR<(or GPR:$a, GPR:$b)>;
def SHL : RR<(shl GPR:$a, GPR:$b)>;

def near : SDNode<"MiniISD::NEAR", SDTIntUnaryOp>;
def LOAD : Inst<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (load GPR:$a))]>;
def LOADNEAR : Inst<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (load (i32 (near GPR:$a))))]>;
def fetch : SDNode<"MiniISD::FETCH", SDTLoad, [SDNPHasChain, SDNPMayLoad, SDNPMemOperand]>;
def FETCH : Inst<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (fetch GPR:$a))]>;
def XOR : RR<(xor GPR:$a, GPR:$b)>;
def XORM : RR<(xor GPR:$a, (load GPR:$b))>;

def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "">;
def : ProcessorModel<"generic", NoSchedModel, []>;
def : ProcessorModel<"big", NoSchedModel, [FeatureMul]>;
let AddedComplexity = 1, Predicates = [Predicate<"Subtarget->hasMul()">] in
def MUL : RR<(mul GPR:$a, GPR:$b)>;
def SLOWMUL : RR<(mul GPR:$a, GPR:$b)>;

def FPR : RegisterClass<"Mini", [f32], 32, (add GPR)>;
def one : FPImmLeaf<f32, [{ return Imm.isExactlyValue(1.0); }]>;
def ONE : Inst<(outs FPR:$d), (ins), [(set FPR:$d, one)]>;
def FLI : Inst<(outs FPR:$d), (ins f32imm:$k), [(set FPR:$d, fpimm:$k)]>;
def FNEG : Inst<(outs FPR:$d), (ins FPR:$a), [(set FPR:$d, (fneg FPR:$a))]>;

let TargetPrefix = "mini" in
def int_mini_mix : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty], [IntrNoMem]>;
def MIX : RR<(int_mini_mix GPR:$a, GPR:$b)>;
def Bank : RegisterBank<"gpr", [GPR]>;
"#;

const ARGUMENTS: &str = "t0: ch,glue = EntryToken
t1: i32,ch = CopyFromReg t0, Register:i32 %0
t2: i32,ch = CopyFromReg t0, Register:i32 %1
";

/// All that a command prints about a dump, on one line.
fn ask(command: &str, dump: &str, flags: &str) -> String {
    let files = MemorySources::new().with("mini.td", MINI).with("t.td", TARGET).with("t.dag", dump);
    let args: Vec<_> =
        [command, "t.td", "t.dag"].into_iter().chain(flags.split_whitespace()).collect();
    let ran = run(&files, &args);
    (ran.out + &ran.err).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(answer: &str, shows: &[&str], never: &[&str]) {
    shows.iter().for_each(|text| assert!(answer.contains(text), "no {text:?} in: {answer}"));
    never.iter().for_each(|text| assert!(!answer.contains(text), "{text:?} is in: {answer}"));
}

#[test]
fn an_undecided_rival_does_not_win() {
    let answer = ask("why", &format!("{ARGUMENTS}t3: i32 = add t1, t2"), "--instruction ADD");
    check(&answer, &["undecided", "`secret`"], &["wins", "AddedComplexity"]);
}

#[test]
fn the_nearest_variant_is_explained_by_the_condition_that_decided() {
    for operands in ["t3, t1", "t1, t3"] {
        let dump = format!(
            "{ARGUMENTS}t3: i32 = shl t1, t2\nt4: i32 = or {operands}\nt5: i32 = shl t4, t3"
        );
        let answer = ask("why", &dump, "--instruction ORSH");
        check(&answer, &["`lone_shl`", "hasOneUse() = false"], &["finds `CopyFromReg`"]);
    }
}

#[test]
fn a_node_that_is_matched_only_below_a_root_is_said_to_be() {
    check(&ask("why", &format!("{ARGUMENTS}t3: i32 = MiniISD::NEAR t1"), ""), &["LOADNEAR"], &[]);
}

#[test]
fn a_memory_node_with_no_namespace_is_still_the_target_s() {
    let dump = format!("{ARGUMENTS}t3: i32,ch = FETCH<(load (s32))> t0, t1");
    check(&ask("why", &dump, "--node t3"), &["FETCH (t.td:", "wins"], &["Write one"]);
}

#[test]
fn each_error_of_a_log_is_explained() {
    let error = |opcode| {
        format!(
            "LLVM ERROR: Cannot select: t2: i32 = {opcode} t1\n  t1: i32,ch = CopyFromReg t0, Register:i32 %0\nIn function: f\n"
        )
    };
    let answer = ask("why", &(error("bswap") + &error("ctpop")), "");
    check(&answer, &["Error 1 of 2", "bswap", "Error 2 of 2", "ctpop"], &[]);
}

#[test]
fn no_pattern_of_another_intrinsic_is_offered() {
    let error = "LLVM ERROR: cannot select: %4:gpr(s32) = G_INTRINSIC intrinsic(@llvm.returnaddress), 0 (in function: f)";
    check(&ask("why", error, ""), &["returnaddress"], &["MIX", "No node is left"]);
}

#[test]
fn nothing_is_folded_at_o0() {
    let dump = format!(
        "{ARGUMENTS}t3: i32,ch = load<(load (s32))> t0, t2, undef:i32\nt4: i32 = xor t1, t3"
    );
    check(&ask("select", &dump, "-O0"), &["= XOR t1", "= LOAD"], &["XORM", "note"]);
    check(&ask("select", &dump, "-O2"), &["= XORM"], &["note"]);
    check(&ask("select", &dump, ""), &["= XORM", "pass `-O0`"], &[]);
}

#[test]
fn an_assumption_is_noted_just_when_the_answer_depends_on_it() {
    let dump = format!("{ARGUMENTS}t3: i32 = mul t1, t2\nt4: i32 = shl t3, t1");
    check(&ask("why", &dump, "--node t3"), &["the processor", "--mcpu big"], &[]);
    check(&ask("why", &dump, "--node t4"), &["SHL"], &["note:"]);
    check(&ask("why", &dump, "--node t3 --mcpu generic"), &["SLOWMUL"], &["was assumed"]);

    let float = |digits| ask("select", &format!("t1: f32 = fneg ConstantFP:f32<{digits}>"), "");
    check(&float("1.000000e+00"), &["FNEG ONE", "seven digits"], &[]);
    check(&float("1.0000001e+00"), &["= FLI"], &["seven digits"]);
}
