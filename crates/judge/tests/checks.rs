//! The judge on a target of its own. The book's exercises, and their mutants, test the rest.

use isel_judge::{Check, Files, Rubric, Verdict};

const BASE: &str = r#"
    include "llvm/Target/Target.td"
    def Info : InstrInfo;
    def Tiny : Target { let InstructionSet = Info; }
    def R0 : Register<"r0">;
    def GPR : RegisterClass<"Tiny", [i32], 32, (add R0)>;
    class Inst<dag inputs, dag source> : Instruction {
      let Namespace = "Tiny";
      let OutOperandList = (outs GPR:$d);
      let InOperandList = inputs;
      let Pattern = [(set GPR:$d, source)];
    }
    def NOR : Inst<(ins GPR:$a, GPR:$b), (not (or GPR:$a, GPR:$b))>;
"#;

const DUMP: &str = "t0: ch,glue = EntryToken
    t1: i32,ch = CopyFromReg t0, Register:i32 %0
    t2: i32,ch = CopyFromReg t0, Register:i32 %1
    t3: i32 = sub t1, t2
    t4: ch = CopyToReg t0, Register:i32 %2, t3\n";

const RIGHT: &str = "def SUB : Inst<(ins GPR:$a, GPR:$b), (sub GPR:$a, GPR:$b)>;";
const BACKWARDS: &str = "def SUB : Inst<(ins GPR:$a, GPR:$b), (sub GPR:$b, GPR:$a)>;";

fn files(texts: &[(&str, &str)]) -> Files {
    texts.iter().map(|&(name, text)| (name.into(), text.into())).collect()
}

fn rubric(check: Check) -> Rubric {
    Rubric {
        checks: vec![check],
        files: files(&[("base.td", BASE), ("a.dag", DUMP)]),
        shared_meanings: String::new(),
        meanings: "(SUB GPR:$a, GPR:$b) = (sub $a, $b)".into(),
    }
}

fn selecting(at_most: usize) -> Rubric {
    let (flags, uses, avoids) = Default::default();
    let at_most = Some(at_most);
    rubric(Check::Select { select: "a.dag".into(), flags, vary: None, at_most, uses, avoids })
}

/// The reader has `others` in place of the exercise's files, or beside them.
fn judge(rubric: &Rubric, answer: &str, others: &[(&str, &str)]) -> Verdict {
    let mut all = rubric.files.clone();
    all.insert("a.td".into(), format!("include \"base.td\"\n{answer}"));
    all.extend(files(others));
    let verdict = rubric.judge("a.td", &all);
    assert_eq!(verdict.results[0].fault, None);
    verdict
}

fn faults(verdict: &Verdict) -> Vec<&str> {
    verdict.results[1..].iter().map(|it| it.fault.as_deref().unwrap_or_default()).collect()
}

fn fault(check: Check) -> Option<String> {
    judge(&rubric(check), "", &[]).results.remove(1).fault
}

#[test]
fn a_failure_shows_one_input_and_the_two_results() {
    assert!(judge(&selecting(1), RIGHT, &[]).is_solved());
    // It is over a budget of 0 too, which matters less.
    for at_most in [0, 1] {
        let verdict = judge(&selecting(at_most), BACKWARDS, &[]);
        let [run, verified] = faults(&verdict)[..] else { panic!("{verdict:?}") };
        let wanted = "it selects SUB, which is wrong code\n  \
                      with %0 = 0x00000000 (0), %1 = 0x00000001 (1)\n  \
                      the dump gives 0xffffffff (-1) in %2\n  \
                      the selected code gives 0x00000001 (1) in %2";
        assert_eq!(run, wanted);
        assert!(verified.contains("wrong-value"), "{verified}");
    }
}

#[test]
fn operands_are_bound_by_name_and_else_by_place() {
    let with = |inputs: &str, source: &str| {
        judge(&selecting(1), &format!("def SUB : Inst<(ins {inputs}), (sub {source})>;"), &[])
    };
    assert!(with("GPR:$b, GPR:$a", "GPR:$a, GPR:$b").is_solved());
    assert!(!with("GPR:$b, GPR:$a", "GPR:$b, GPR:$a").is_solved());
    let right = with("GPR:$x, GPR:$y", "GPR:$x, GPR:$y");
    assert!(right.is_solved() && right.notes.is_empty());
    let wrong = with("GPR:$y, GPR:$x", "GPR:$x, GPR:$y");
    assert!(!wrong.is_solved());
    assert!(wrong.notes[0].ends_with("in order: $y for $a, $x for $b."), "{:?}", wrong.notes);
}

#[test]
fn no_meaning_is_learnt_from_the_answer() {
    let verdict = judge(&selecting(1), &RIGHT.replace("SUB", "MINUS"), &[]);
    let [run, verified] = faults(&verdict)[..] else { panic!("{verdict:?}") };
    assert!(run.contains("cannot be run") && run.contains("`MINUS`"), "{run}");
    assert_eq!(verified, "there is no pattern of yours to check yet");
}

#[test]
fn a_check_that_compared_nothing_does_not_pass() {
    let verdict = judge(&selecting(1), "", &[]);
    assert_eq!(faults(&verdict)[1], "there is no pattern of yours to check yet");

    let mut undefined = selecting(2);
    let by_zero =
        DUMP.replace("t3: i32 = sub t1, t2", "t5: i32 = sub t2, t2\nt3: i32 = udiv t1, t5");
    undefined.files.insert("a.dag".into(), by_zero);
    undefined.meanings += "\n(DIV GPR:$a, GPR:$b) = (udiv $a, $b)";
    let divide = RIGHT.replace("SUB", "DIV").replace("sub", "udiv");
    let verdict = judge(&undefined, &format!("{RIGHT}{divide}"), &[]);
    assert!(faults(&verdict)[0].contains("no input was found"), "{verdict:?}");
}

#[test]
fn edits_to_the_files_that_judge_do_not_count_and_the_reader_is_told() {
    for (answer, name, text) in [
        ("", "base.td", &*format!("{BASE}{RIGHT}")),
        (BACKWARDS, "a.dag", &DUMP.replace("sub t1, t2", "sub t2, t1")),
        (BACKWARDS, "a.meanings", "(SUB $a, $b) = (sub $b, $a)"),
        (BACKWARDS, "llvm/Target/Target.td", "garbage"),
    ] {
        let verdict = judge(&selecting(1), answer, &[(name, text)]);
        assert_eq!(faults(&verdict), faults(&judge(&selecting(1), answer, &[])));
        assert!(!verdict.is_solved());
        assert!(verdict.notes[0].starts_with(&format!("Your {name} is kept, but does not count")));
        assert!(judge(&selecting(1), RIGHT, &[(name, text)]).is_solved());
    }
    let from_windows = format!("\u{feff}{}", DUMP.replace('\n', "\r\n"));
    assert!(judge(&selecting(1), RIGHT, &[("a.dag", &from_windows)]).notes.is_empty());
}

#[test]
fn the_answer_does_not_say_what_a_comparison_gives() {
    let mut rubric = selecting(1);
    rubric.meanings += "\n(MASK GPR:$a, GPR:$b) = (select (seteq $a, $b), -1, 0)";
    let answer = format!("{RIGHT} def MASK : Inst<(ins GPR:$a, GPR:$b), (seteq GPR:$a, GPR:$b)>;");
    let code = "TinyTargetLowering::TinyTargetLowering() {
        setBooleanContents(ZeroOrNegativeOneBooleanContent);
    }";
    let verdict = judge(&rubric, &answer, &[("TinyISelLowering.cpp", code)]);
    assert!(faults(&verdict)[1].contains("wrong-value"), "{verdict:?}");
}

#[test]
fn a_pattern_is_compared_by_its_shape() {
    let pattern =
        |name: &str, is: &str| fault(Check::Pattern { pattern: name.into(), is: is.into() });
    assert_eq!(pattern("NOR", "(xor (or GPR, GPR), -1)"), None);
    assert_eq!(pattern("NOR", "(xor (or GPR:$x,GPR:$y):$z,  -1)"), None);
    let only = "NOR matches only (xor (or GPR, GPR), -1)";
    assert_eq!(pattern("NOR", "(xor (or GPR, GPR, -1))").unwrap(), only);
    assert_eq!(pattern("ADD", "(add GPR, GPR)").unwrap(), "no pattern yields ADD");
}

#[test]
fn a_field_is_compared_as_tablegen_prints_it() {
    let field = |path: &str, is: &str| {
        fault(Check::Field { field: path.into(), is: is.into(), after: None })
    };
    assert_eq!(field("NOR.OutOperandList", "(outs GPR:$d)"), None);
    assert_eq!(field("NOR.Namespace", "Tiny").unwrap(), "NOR.Namespace is \"Tiny\", not Tiny");
    assert_eq!(field("NOR.Nope", "1").unwrap(), "NOR has no field Nope");
    assert_eq!(field("Inst.Size", "0").unwrap(), "there is no record Inst");
}

#[test]
fn a_record_derives_from_its_indirect_superclasses_too() {
    let record = |is: &str| fault(Check::Record { record: "NOR".into(), is: Some(is.into()) });
    assert_eq!(record("Instruction"), None);
    assert_eq!(record("Register").unwrap(), "NOR does not derive from Register");
}

#[test]
fn a_call_that_sets_a_register_is_still_an_event() {
    let dump = "t0: ch,glue = EntryToken
        t1: i32,ch = CopyFromReg t0, Register:i32 %0
        t2: i32,ch = CopyFromReg t0, Register:i32 %1
        t3: ch,glue = TinyISD::CALL t0, t1, t2
        t4: ch = CopyToReg t3, Register:i32 %2, t1\n";
    let mut rubric = selecting(1);
    rubric.files.insert("a.dag".into(), dump.into());
    rubric.meanings = "(CALL GPR:$a, GPR:$b) = (TinyISD::CALL $a, $b)".into();
    let answer = |operands: &str| {
        format!(
            r#"def call : SDNode<"TinyISD::CALL", SDTypeProfile<0, 2, []>, [SDNPHasChain, SDNPOutGlue]>;
               def CALL : Instruction {{
                 let Namespace = "Tiny";
                 let OutOperandList = (outs);
                 let InOperandList = (ins GPR:$a, GPR:$b);
                 let Defs = [R0];
                 let Pattern = [(call {operands})];
               }}"#
        )
    };
    assert_eq!(faults(&judge(&rubric, &answer("GPR:$a, GPR:$b"), &[]))[0], "");
    assert!(faults(&judge(&rubric, &answer("GPR:$b, GPR:$a"), &[]))[0].contains("wrong code"));
}
