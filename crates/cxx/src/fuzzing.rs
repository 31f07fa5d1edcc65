//! The way in for a fuzzer.

use isel_dag::{Isd, Type};
use isel_hooks::Hooks;
use isel_source::{MemorySources, SourceMap};
use isel_tablegen::Loader;

use crate::code::{Code, DeclKind};
use crate::eval::Graph;
use crate::interpreter::Interpreter;
use crate::options::Options;
use crate::value::{ExprValue, Singleton};

/// Takes `text` as a backend's C++, makes its subtarget, and calls its first functions with small
/// numbers. Returns how many of them finished.
#[doc(hidden)]
pub fn run_everything(text: &str) -> usize {
    let files =
        MemorySources::new().with("a.td", "class Target; def Toy : Target;").with("a.cpp", text);
    let mut map = SourceMap::new();
    let Some(records) = Loader::new(&files).load("a.td", &mut map).records else { return 0 };
    let code = Code::read(&files, &["".into()], &mut map);
    let Ok(interpreter) = Interpreter::new(&records, &code, &Options::default()) else { return 0 };
    interpreter.select_case(&Isd::ADD.into());
    drop(interpreter.operation_action(Isd::ADD, Type::I32));
    let functions =
        code.index.all.iter().filter(|found| found.file != 0 && found.what == DeclKind::Function);
    let finished = functions.take(32).filter(|&function| {
        let count =
            interpreter.program.function(function).map_or(0, |found| found.parameters.len());
        let arguments: Vec<ExprValue> = (1..=count as i32).map(ExprValue::from).collect();
        let mut evaluator = interpreter.evaluator(Graph::None);
        evaluator
            .on_every_path(|evaluator| {
                evaluator.invoke(function, Singleton::Selector.into(), &[], &arguments).map(drop)
            })
            .is_ok()
    });
    finished.count()
}
