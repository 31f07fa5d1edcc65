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
    expect(
        &mut checkout.command("exercise check"),
        false,
        &["X.N is 0, not 4", "in exercises/one/four/."],
    );
    assert!(!checkout.path("exercises/one/four/four.solution.td").exists());
    expect(&mut checkout.command("exercise"), true, &["started", "0 of 1 solved"]);

    checkout.write(COPY, "class Twice<int n> { int N = !mul(n, 2); }\ndef X : Twice<2>;\n");
    expect(&mut checkout.command("exercise watch 1-1"), true, &["Solved."]);
    expect(&mut checkout.command("exercise"), true, &["1 of 1 solved"]);
}

/// An exercise in which `a + -b` is to be selected to the `SUB` of a shared file.
fn with_code() -> Checkout {
    let target = r#"include "llvm/Target/Target.td"
        def Info : InstrInfo;
        def T : Target { let InstructionSet = Info; }
        def R : Register<"r">;
        def GPR : RegisterClass<"T", [i32], 32, (add R)>;
        def SUB : Instruction {
          let OutOperandList = (outs GPR:$d);
          let InOperandList = (ins GPR:$a, GPR:$b);
          let Pattern = [(set GPR:$d, (sub GPR:$a, GPR:$b))];
        }"#;
    let checkout = with_exercise();
    checkout
        .write("listings/shared/t/t.td", target)
        .write("listings/shared/t/t.meanings", "(SUB $a, $b) = (sub $a, $b)\n")
        .write("listings/one/four/four.td", "include \"t.td\"\n")
        .write("listings/one/four/four.solution.td", &plus("(SUB $a, $b)"))
        .write("listings/one/four/four.wrong.td", &plus("(SUB $b, $a)"))
        .write("listings/one/four/a.dag", DUMP)
        .replace(MANIFEST, "[exercise]", "include = ['shared/t']\n[exercise]")
        .replace(MANIFEST, "field = 'X.N'\nis = '4'", "select = 'a.dag'\nat-most = 1")
        .replace(MANIFEST, "is 0", "cannot-select")
        .replace(MANIFEST, "is 5", "wrong-value");
    checkout
}

const DUMP: &str = "t0: ch,glue = EntryToken\nt1: i32,ch = CopyFromReg t0, Register:i32 %0\n\
                    t2: i32,ch = CopyFromReg t0, Register:i32 %1\n\
                    t3: i32 = sub Constant:i32<0>, t2\nt4: i32 = add t1, t3\n\
                    t5: ch = CopyToReg t0, Register:i32 %2, t4\n";

fn plus(result: &str) -> String {
    format!("include \"t.td\"\ndef : Pat<(add GPR:$a, (ineg GPR:$b)), {result}>;\n")
}

#[test]
fn an_answer_within_its_budget_must_still_compute_the_right_value() {
    let checkout = with_code();
    checkout.passes();
    checkout.write(COPY, &plus("(SUB $b, $a)"));
    let said = ["wrong code", "with %0 = ", "the dump gives", "the selected code gives"];
    expect(&mut checkout.command("exercise check four"), false, &said);
    let is_read_only =
        |path: &str| checkout.path(path).metadata().unwrap().permissions().readonly();
    assert!(!is_read_only(COPY));
    for name in ["a.dag", "t.td", "t.meanings"] {
        assert!(is_read_only(&format!("exercises/one/four/{name}")), "{name}");
    }
}

#[test]
fn a_folder_with_edits_to_the_files_that_judge_is_kept_and_they_do_not_count() {
    let checkout = with_code();
    let edits = [
        ("exercises/one/four/a.dag", DUMP.replace("add t1, t3", "sub t1, t2")),
        ("exercises/one/four/t.meanings", "(SUB $a, $b) = (sub $b, $a)\n".to_owned()),
    ];
    for (path, text) in &edits {
        checkout.write(path, text);
    }
    let notes = ["Your a.dag is kept, but does not count", "Your t.meanings is kept"];
    for (result, is_right) in [("(SUB $b, $a)", false), ("(SUB $a, $b)", true)] {
        checkout.write(COPY, &plus(result));
        expect(&mut checkout.command("exercise check four"), is_right, &notes);
    }
    for (path, text) in &edits {
        assert_eq!(&checkout.read(path), text);
    }
}

#[test]
fn a_mutant_that_passes_needs_a_reason() {
    let checkout = with_exercise();
    let solution = "listings/one/four/four.solution.td";
    checkout.replace(solution, "}", "int Unchecked = 0; }").fails_with(&["= 0; => = 1;"]);
    checkout
        .append(MANIFEST, "[exercise.equivalent]\n'= 0; => = 1;' = 'Nothing reads it.'\n")
        .passes();
    checkout.replace(solution, "int Unchecked = 0;", "").fails_with(&["no mutant that passes"]);
    let counts = with_code().succeeds("count --mutants");
    assert!(
        counts.split_whitespace().rev().take(6).eq(["0", "1", "3", "0", "4", "total"]),
        "{counts}"
    );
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
