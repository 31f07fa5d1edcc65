//! The typed API: what its answers hold, and how often it reads a file.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use isel::workspace::{
    CheckOptions, Detail, Passage, SelectInput, SelectedBy, TdFile, VerifyOptions, VerifyOutcome,
    WhyQuestion, find_node,
};
use isel::{MemorySources, Sources, Status, Style, Workspace};

const TD: &str = r#"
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
    def ADD : Inst<(ins GPR:$a, GPR:$b), (add GPR:$a, GPR:$b)>;
    def MADD : Inst<(ins GPR:$a, GPR:$b, GPR:$c), (add (mul GPR:$a, GPR:$b), GPR:$c)>;
"#;
const DUMP: &str = "
    t0: ch,glue = EntryToken
    t1: i32,ch = CopyFromReg t0, Register:i32 %0
    t2: i32 = mul t1, t1
    t3: i32 = add t2, t1
    t4: i32 = add t3, t1
";

fn files(more_td: &str, dump: &str) -> MemorySources {
    MemorySources::new().with("a.td", format!("{TD}{more_td}")).with("a.dag", dump)
}

fn file() -> TdFile {
    TdFile::new("a.td")
}

fn input() -> SelectInput {
    SelectInput::new(file(), "a.dag")
}

#[test]
fn a_selection_outlives_its_workspace_and_names_nodes_of_the_input() {
    let report = Workspace::new(files("", DUMP)).select(&input(), Detail::default());
    let selection = report.value.unwrap();
    let block = &selection.blocks[0];
    let [t2, t3, t4] = ["t2", "t3", "t4"].map(|name| find_node(&block.before, name).unwrap());
    let [add, madd] = &block.decisions[..] else { panic!("{:?}", block.decisions) };

    assert_eq!((add.node, madd.node), (t4, t3));
    assert_eq!(block.covered_inputs(madd), [t3, t2]);
    let record = selection.pattern_of(madd).unwrap().record();
    assert_eq!(report.map.text(record.span()), "MADD");
    assert_eq!(block.before[t3].opcode.to_string(), "add");
    assert_eq!(block.after[find_node(&block.after, "t3").unwrap()].opcode.name(), "MADD");
}

#[test]
fn steps_and_attempts_are_kept_as_asked() {
    let detail = Detail { steps: Some(1), attempts: true, lines: false };
    let selection = Workspace::new(files("", DUMP)).select(&input(), detail).value.unwrap();
    let block = &selection.blocks[0];
    assert_eq!(block.instructions, ["ADD"]);
    let matches: Vec<_> = block.decisions[0].attempts.iter().map(|it| it.matches).collect();
    assert_eq!(matches, [Some(false), Some(false), Some(true)]);
}

#[test]
fn a_node_that_nothing_selects_is_an_error_beside_the_selection() {
    let workspace = Workspace::new(files("", &DUMP.replace("add t3", "sub t3")));
    let report = workspace.select(&input(), Detail::default());
    assert_eq!(report.diagnostics[0].code, "cannot-select");
    assert_eq!(report.map.location(report.diagnostics[0].span()).unwrap().short(), "a.dag:6");
    assert_eq!(report.value.unwrap().blocks[0].decisions[0].by, SelectedBy::Nothing);
}

#[test]
fn an_error_in_the_input_leaves_no_answer() {
    let workspace = Workspace::new(files("def X : Nope;", DUMP));
    let report = workspace.select(&input(), Detail::default());
    assert!(report.value.is_none());
    assert_eq!(report.map.text(report.diagnostics[0].span()), "Nope");
    let outline = workspace.outline(&file()).value;
    assert_eq!((&*outline.files[0], outline.has_target), (Path::new("a.td"), None));

    let report = workspace.select(&SelectInput::new(file(), "b.dag"), Detail::default());
    assert_eq!(report.diagnostics[0].code, "missing-file");
}

#[test]
fn why_quotes_the_part_of_the_pattern_that_fails() {
    let (node, instruction) = (Some("t4".into()), Some("MADD".into()));
    let question = WhyQuestion { node, instruction, all: false };
    let report = Workspace::new(files("", DUMP)).why(&input(), &question);
    let explanation = report.value.unwrap();
    let Passage::Quote(quote) = &explanation.passages[0] else { panic!("{explanation:?}") };
    assert!(report.map.text(quote.span()).contains("mul"), "{quote:?}");

    let args = ["why", "a.td", "a.dag", "--node", "t4", "--instruction", "MADD"];
    assert_eq!(
        explanation.render(&report.map, Style::Plain),
        crate::run(&files("", DUMP), &args).out
    );
}

#[test]
fn check_gives_the_warnings_that_are_not_allowed() {
    let twin = "def PLUS : Inst<(ins GPR:$a, GPR:$b), (add GPR:$a, GPR:$b)>;";
    let workspace = Workspace::new(files(twin, DUMP));
    let codes = |allow: Vec<String>| {
        let report = workspace.check(&file(), &CheckOptions { allow, ..Default::default() });
        report.diagnostics.iter().map(|found| found.code).collect::<Vec<_>>()
    };
    assert!(codes(vec![]).contains(&"shadowed-pattern"));
    assert!(!codes(vec!["shadowed-pattern".into()]).contains(&"shadowed-pattern"));
}

#[test]
fn verify_ties_a_counterexample_to_its_pattern() {
    let wrong = "def : Pat<(sub GPR:$a, GPR:$b), (ADD GPR:$a, GPR:$b)>;";
    let report = Workspace::new(files(wrong, DUMP)).verify(&file(), &VerifyOptions::default());
    assert!(report.has_errors());
    let verification = report.value.unwrap();
    let wrong = verification
        .patterns
        .iter()
        .filter(|it| matches!(it.outcome, VerifyOutcome::Counterexample(_)));
    let sources: Vec<_> =
        wrong.map(|it| verification.backend.pattern(it.pattern).source().brief()).collect();
    assert_eq!(sources, ["(sub GPR:$a, GPR:$b)"]);
}

/// Counts the times that `a.td` is read.
struct Counted(MemorySources, Arc<AtomicUsize>);

impl Sources for Counted {
    fn read(&self, path: &Path) -> io::Result<String> {
        self.1.fetch_add(usize::from(path == Path::new("a.td")), Ordering::Relaxed);
        self.0.read(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.0.list(folder)
    }
}

#[test]
fn questions_and_commands_load_a_file_once() {
    let reads = Arc::new(AtomicUsize::new(0));
    let workspace = Workspace::new(Counted(files("", DUMP), Arc::clone(&reads)));
    assert_eq!(workspace.outline(&file()).value.has_target, Some(true));
    assert!(workspace.select(&input(), Detail::default()).value.is_some());
    let status =
        isel::run(["check", "a.td"], &mut workspace.host(&mut io::sink(), &mut io::sink()));
    // The second read is no load: `check` skims the text to see that it is a main file.
    assert_eq!((status.unwrap(), reads.load(Ordering::Relaxed)), (Status::Done, 2));

    let mut other = file();
    other.defines.push("ON".into());
    assert!(workspace.records(&other).value.is_some());
    assert_eq!(reads.load(Ordering::Relaxed), 3);
}
