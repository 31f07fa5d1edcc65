//! Measures how much of a backend's C++ the interpreter can run.
//!
//! `cargo run -p isel-cxx --example survey -- FILE.td LLVM_INCLUDE_DIR [TRIPLE [CPU [MATTR]]]`
//!
//! Every condition is evaluated, and every predicate, transform and complex pattern is tried on
//! each node of `survey.dag`. One that meets something that is not modelled, on any node, is listed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use isel_cxx::{Answer, Code, Hooks, Interpreter, Options, Site, Unknown};
use isel_dag::{Dag, Value};
use isel_source::{SourceMap, Sources};
use isel_tablegen::{Loader, Record};

struct Disk;

impl Sources for Disk {
    fn read(&self, path: &Path) -> std::io::Result<String> {
        std::fs::read_to_string(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let below = |path: PathBuf| if path.is_dir() { self.list(&path) } else { vec![path] };
        let mut paths: Vec<_> = entries.flat_map(|entry| below(entry.path())).collect();
        paths.sort();
        paths
    }
}

fn outcome<T>(answer: Answer<T>) -> Result<(), Unknown> {
    if let Answer::Unknown(unknown) = answer { Err(unknown) } else { Ok(()) }
}

/// A node of the wrong kind makes code fail in ways that say nothing of the interpreter.
fn is_gap(unknown: &Unknown) -> bool {
    let misuse = [
        "the node ",
        "null pointer",
        "no defined result",
        "it reaches",
        "not a vector",
        "out of range",
        "`ch`",
        "`SDValue` was expected",
    ];
    !misuse.iter().any(|words| unknown.why.contains(words))
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [file, include, flags @ ..] = &*arguments else {
        return eprintln!("usage: survey FILE.td LLVM_INCLUDE_DIR [TRIPLE [CPU [MATTR]]]");
    };
    let mut map = SourceMap::new();
    let folder = Path::new(file).parent().expect("a file").to_path_buf();
    let loaded =
        Loader::new(&Disk).include_dirs([folder.clone(), include.into()]).load(file, &mut map);
    let records = loaded.records.expect("the file loads");
    let code = Code::read(&Disk, &[folder], &mut map);
    let mut options = Options::default();
    (options.triple, options.cpu) =
        (flags.first().cloned(), flags.get(1).filter(|cpu| !cpu.is_empty()).cloned());
    options.features =
        flags.iter().skip(2).flat_map(|all| all.split(',')).map(str::to_owned).collect();
    let hooks = Interpreter::new(&records, &code, &options).expect("the flags are known");
    let dump = map.add("survey.dag", include_str!("survey.dag")).expect("it is small");
    let dag: Dag = isel_dag::parse(&dump).expect("it is a DAG").dags.remove(0);

    let is_own = |record: Record<'_>| {
        map.location(record.span()).is_some_and(|place| !place.path.starts_with(include))
    };
    type Ask<'a> = &'a dyn Fn(Record<'_>, Value) -> Result<(), Unknown>;
    let site = |value: Value| {
        let parent = dag.uses(value.node).first().map(|found| found.user);
        Site::new(parent.unwrap_or(value.node), parent, value)
    };
    let predicate: Ask =
        &|record, value| outcome(hooks.predicate(record, &dag, value, &[value; 4]));
    let kinds: [(&str, &str, Ask); 5] = [
        ("Predicate", "CondString", &|record, _| outcome(hooks.condition(record))),
        ("PatFrags", "ImmediateCode", predicate),
        ("PatFrags", "PredicateCode", predicate),
        ("SDNodeXForm", "XFormFunction", &|record, value| {
            hooks.transform(record, &mut dag.clone(), value).map(drop)
        }),
        ("ComplexPattern", "SelectFunc", &|record, value| {
            outcome(hooks.complex(record, &mut dag.clone(), site(value)))
        }),
    ];
    for (class, field, ask) in kinds {
        let texts = records
            .derived(class)
            .into_iter()
            .map(|record| (record.string(field).unwrap_or(""), record));
        let distinct: BTreeMap<_, _> =
            texts.filter(|(text, record)| !text.is_empty() && is_own(*record)).collect();
        let (mut answered, mut whole) = (0, 0);
        for &record in distinct.values() {
            let outcomes: Vec<_> = dag.nodes().map(|node| ask(record, node.into())).collect();
            let mut unknowns = outcomes.iter().filter_map(|outcome| outcome.as_ref().err());
            let answers = outcomes.iter().any(Result::is_ok);
            let gap = unknowns
                .clone()
                .find(|unknown| is_gap(unknown))
                .or(unknowns.next().filter(|_| !answers));
            answered += usize::from(answers);
            whole += usize::from(gap.is_none());
            if let Some(Unknown { name, why, span, .. }) = gap {
                let place = map.location(*span).map(|place| place.short()).unwrap_or_default();
                println!("  {field}\t{name}\t{why}\t{place}");
            }
        }
        println!(
            "{field}: {} distinct, {answered} answer on some node, {whole} on all",
            distinct.len()
        );
    }
}
