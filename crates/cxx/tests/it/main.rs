//! The interpreter, through its public face, on a backend small enough to write inline.

mod answers;
mod bits;
mod differential;
mod formulas;
mod language;
mod layers;
mod mutations;
mod subtargets;

use isel_cxx::{Answer, Code, Hooks, Interpreter, Options, Site};
use isel_dag::{Dag, Label, Value};
use isel_source::{MemorySources, SourceMap};
use isel_tablegen::{Loader, Record, Records};

/// As much of LLVM's classes as the interpreter reads.
const CLASSES: &str = r#"
class Target;
class Instruction;
class Register;
class SubtargetFeature<string n, string f, string v, list<SubtargetFeature> i = []> {
  string Name = n; string FieldName = f; string Value = v; list<SubtargetFeature> Implies = i;
}
class Processor<string n, list<SubtargetFeature> f> {
  string Name = n; list<SubtargetFeature> Features = f;
}
class Predicate<string c> { string CondString = c; }
class PatFrag<code c> { code PredicateCode = c; }
class ImmLeaf<code c> { code ImmediateCode = c; }
class IntImmLeaf<code c> : ImmLeaf<c> { bit IsAPInt = 1; }
class SDNodeXForm<code c> { code XFormFunction = c; }
class ComplexPattern<int n, string f> {
  int NumOperands = n; string SelectFunc = f; bit WantsParent = 0;
}
def Toy : Target;
def ADDW : Instruction;
def SW : Instruction;
def X0 : Register;
"#;

struct Backend {
    records: Records,
    code: Code,
    map: SourceMap,
}

impl Backend {
    fn new(td: &str, cpp: &str) -> Backend {
        let files = MemorySources::new()
            .with("toy/Toy.td", format!("{CLASSES}{td}"))
            .with("toy/Toy.cpp", cpp);
        let mut map = SourceMap::new();
        let loaded = Loader::new(&files).load("toy/Toy.td", &mut map);
        let records = loaded.records.unwrap_or_else(|| panic!("{:?}", loaded.diagnostics));
        Backend { records, code: Code::read(&files, &["toy".into()], &mut map), map }
    }

    fn def(&self, name: &str) -> Record<'_> {
        self.records.def(name).unwrap()
    }

    fn with(&self, choose: impl FnOnce(&mut Options)) -> Interpreter<'_> {
        let mut options = Options::default();
        choose(&mut options);
        Interpreter::new(&self.records, &self.code, &options).unwrap()
    }

    /// What the fragment `P` says of the root of `dump`.
    fn ask(&self, dump: &str) -> Answer {
        let dag = dag(dump);
        self.with(|_| {}).predicate(self.def("P"), &dag, dag.root().unwrap(), &[])
    }

    /// The results of the complex pattern `C` on the root of `dump`, in a few words each.
    fn address(&self, hooks: &Interpreter<'_>, dump: &str) -> Option<Vec<String>> {
        let mut dag = dag(dump);
        let root = dag.root().unwrap();
        match hooks.complex(self.def("C"), &mut dag, Site::new(root.node, None, root)) {
            Answer::Yes(results) => {
                Some(results.iter().map(|&result| describe(&dag, result)).collect())
            }
            Answer::No(_) => None,
            Answer::Unknown(unknown) => panic!("{unknown:?}"),
        }
    }
}

fn dag(text: &str) -> Dag {
    let text =
        format!("t0: ch,glue = EntryToken\nt1: i32,ch = CopyFromReg t0, Register:i32 %0\n{text}\n");
    isel_dag::parse(&SourceMap::new().add("test.dag", &text).unwrap()).unwrap().dags.remove(0)
}

fn value(dag: &Dag, label: u32) -> Value {
    dag.find(Label::Number(label)).unwrap().into()
}

fn describe(dag: &Dag, value: Value) -> String {
    let node = &dag[value.node];
    node.integer().map_or_else(|| node.opcode.to_string(), |number| number.to_string())
}

/// What `body` returns as a predicate of an `add`, with `cpp` beside it.
fn run(body: &str, cpp: &str) -> Answer {
    Backend::new(&format!("def P : PatFrag<[{{ {body} }}]>;"), cpp)
        .ask("t2: i32 = add t1, Constant:i32<-5>")
}

#[track_caller]
fn why_unknown(answer: Answer) -> String {
    match answer {
        Answer::Unknown(unknown) => unknown.why,
        other => panic!("{other:?}"),
    }
}
