use crate::{Checkout, PAGE, expect};

const MANIFEST: &str = "listings/one/four/listing.toml";
const COPY: &str = "exercises/one/four/four.td";

fn with_exercise() -> Checkout {
    let checkout = Checkout::new();
    checkout
        .append(PAGE, "{{#exercise four}}")
        .write("listings/one/four/four.td", "def X { int N = 0; }\n")
        .write("listings/one/four/four.solution.td", "def X { int N = 4; }\n")
        .write("listings/one/four/four.wrong.td", "def X { int N = 5; }\n")
        .write(
            MANIFEST,
            "caption = 'Four'\n[exercise]\ngoal = 'Make four.'\nhints = ['Count.', 'Stop at four.']\n\
             why = 'So.'\nstarter-fails = 'is 0'\nwrong-fails = 'is 5'\n\
             [[exercise.check]]\nfield = 'X.N'\nis = '4'\n",
        );
    checkout
}

#[test]
fn the_three_answers_must_fare_as_intended() {
    with_exercise().passes();
    let with_answer = |file: &str, old, new, phrase| {
        with_exercise()
            .replace(&format!("listings/one/four/{file}"), old, new)
            .fails_with(&[phrase]);
    };
    with_answer("four.td", "0", "4", "the starter passes");
    with_answer("four.td", "0", "", "the starter fails, but not with `is 0`");
    with_answer("four.solution.td", "4", "3", "the solution does not pass");
    with_answer("four.wrong.td", "5", "4", "the wrong answer passes");
}

#[test]
fn any_correct_answer_passes_and_counts_as_progress() {
    let checkout = with_exercise();
    expect(&mut checkout.command("exercise check"), false, &["X.N is 0, not 4", COPY]);
    assert!(!checkout.path("exercises/one/four/four.solution.td").exists());
    expect(&mut checkout.command("exercise"), true, &["started", "0 of 1 solved"]);

    checkout.write(COPY, "class Twice<int n> { int N = !mul(n, 2); }\ndef X : Twice<2>;\n");
    expect(&mut checkout.command("exercise watch 1-1"), true, &["Solved."]);
    expect(&mut checkout.command("exercise"), true, &["1 of 1 solved"]);
}

#[test]
fn an_answer_within_its_budget_must_still_compute_the_right_value() {
    let target = |pattern: &str| {
        format!(
            r#"include "llvm/Target/Target.td"
            def Info : InstrInfo;
            def T : Target {{ let InstructionSet = Info; }}
            def R : Register<"r">;
            def GPR : RegisterClass<"T", [i32], 32, (add R)>;
            def SUB : Instruction {{
              let OutOperandList = (outs GPR:$d);
              let InOperandList = (ins GPR:$a, GPR:$b);
              let Pattern = [(set GPR:$d, (sub GPR:$a, GPR:$b))];
            }}
            {pattern}"#
        )
    };
    let plus = |result| target(&format!("def : Pat<(add GPR:$a, (ineg GPR:$b)), {result}>;"));
    with_exercise()
        .write("listings/one/four/four.td", &target(""))
        .write("listings/one/four/four.solution.td", &plus("(SUB $a, $b)"))
        .write("listings/one/four/four.wrong.td", &plus("(SUB $b, $a)"))
        .write(
            "listings/one/four/a.dag",
            "t0: ch,glue = EntryToken\nt1: i32,ch = CopyFromReg t0, Register:i32 %0\n\
             t2: i32 = sub Constant:i32<0>, t1\nt3: i32 = add t1, t2\n\
             t4: ch = CopyToReg t0, Register:i32 %1, t3\n",
        )
        .replace(MANIFEST, "field = 'X.N'\nis = '4'", "select = 'a.dag'\nat-most = 1")
        .replace(MANIFEST, "is 0", "cannot-select")
        .replace(MANIFEST, "is 5", "wrong-value")
        .passes();
}

#[test]
fn hints_come_one_at_a_time() {
    let checkout = with_exercise();
    assert!(!checkout.succeeds("exercise hint four").contains("Stop at four."));
    assert!(checkout.succeeds("exercise hint four").contains("Stop at four."));
}

#[test]
fn the_readers_work_is_never_lost() {
    let checkout = with_exercise();
    checkout.write(COPY, "// mine");
    expect(&mut checkout.command("exercise check four"), false, &[]);
    checkout.succeeds("exercise reset four");
    checkout.succeeds("exercise reset four");
    assert_eq!(checkout.read(COPY), "def X { int N = 0; }\n");
    assert_eq!(checkout.read("exercises/one/four.old-1/four.td"), "// mine");
}
