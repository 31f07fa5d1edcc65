//! The interpreter against clang, and the model against LLVM's own libraries.
//!
//! Seeded functions that each return a number are compiled and run, and then interpreted. The
//! interpreter may say that it does not know, of a few. It may never give another number.

mod language;
mod library;

use std::fmt::Write;
use std::process::Command;

use isel_cxx::{Code, Hooks, Interpreter, Options};
use isel_source::{MemorySources, SourceMap};
use isel_tablegen::Loader;
use xtask_oracle::tools::{headers, is_installed};

const CLANG: &str = "clang++-19";

pub struct Dice(fastrand::Rng);

impl Dice {
    /// `ISEL_SEED` chooses other programs.
    fn new() -> Dice {
        let seed = std::env::var("ISEL_SEED").map_or(1, |it| it.parse::<u64>().unwrap());
        Dice(fastrand::Rng::with_seed(seed))
    }

    fn below(&mut self, limit: usize) -> usize {
        self.0.usize(..limit)
    }

    fn pick<'t>(&mut self, all: &[&'t str]) -> &'t str {
        all[self.below(all.len())]
    }

    /// Mostly near a power of two, where things go wrong.
    fn bits(&mut self) -> u64 {
        let (any, edge) = (self.0.u64(..), 1u64 << self.below(64));
        let near = edge.wrapping_add(any % 3).wrapping_sub(1);
        [
            any,
            any >> self.below(64),
            near,
            near.wrapping_neg(),
            any % 10,
            (edge - 1) << self.below(32),
        ][self.below(6)]
    }

    /// Fills each `$x` of `template` with what `hole` gives for `x`.
    fn fill(&mut self, template: &str, hole: &mut dyn FnMut(&mut Dice, char) -> String) -> String {
        let mut parts = template.split('$');
        let start = parts.next().unwrap().to_owned();
        parts.fold(start, |all, part| all + &hole(self, part.chars().next().unwrap()) + &part[1..])
    }
}

/// `bodies` are those of functions that return a `uint64_t`. Gives how many were known.
fn compare(prelude: &str, bodies: &[String]) -> Option<usize> {
    let include = headers(21).filter(|_| is_installed(CLANG))?;
    let (folder, lib) = (tempfile::tempdir().unwrap(), include.with_file_name("lib"));
    let (mut functions, mut calls) = (prelude.to_owned(), String::new());
    let mut td = std::fs::read_to_string(include.join("llvm/CodeGen/ValueTypes.td")).unwrap()
        + crate::CLASSES;
    for (at, body) in bodies.iter().enumerate() {
        writeln!(functions, "uint64_t f{at}() {{ {body} }}").unwrap();
        writeln!(calls, "printf(\"%lld\\n\", (long long)f{at}());").unwrap();
        writeln!(td, "def T{at} : SDNodeXForm<[{{ return CurDAG->getTargetConstant(f{at}(), SDLoc(N), MVT::i64); }}]>;").unwrap();
    }
    let used = [
        "ADT/APFloat",
        "ADT/APInt",
        "ADT/APSInt",
        "ADT/bit",
        "CodeGen/ValueTypes",
        "Support/KnownBits",
        "Support/MathExtras",
    ];
    let heading: String = used.iter().map(|it| format!("#include \"llvm/{it}.h\"\n")).collect();
    let main = format!(
        "{heading}#include <cstdio>\nusing namespace llvm;\n{functions}\nint main() {{ {calls} }}"
    );
    std::fs::write(folder.path().join("main.cpp"), main).unwrap();

    let mut clang = Command::new(CLANG);
    clang
        .args(["-std=c++17", "-w", "-fwrapv", "-DNDEBUG", "main.cpp", "-o", "main", "-I"])
        .arg(&include);
    clang.arg(lib.join("libLLVM.so")).arg(format!("-Wl,-rpath,{}", lib.display()));
    let compiled = clang.current_dir(&folder).output().unwrap();
    assert!(compiled.status.success(), "{}", String::from_utf8_lossy(&compiled.stderr));
    let printed =
        String::from_utf8(Command::new(folder.path().join("main")).output().unwrap().stdout)
            .unwrap();
    assert_eq!(
        printed.lines().count(),
        bodies.len(),
        "it stopped at: {:?}",
        bodies.get(printed.lines().count())
    );

    let files = MemorySources::new().with("toy/Toy.td", td).with("toy/Toy.cpp", functions);
    let mut map = SourceMap::new();
    let records = Loader::new(&files).load("toy/Toy.td", &mut map).records.unwrap();
    let code = Code::read(&files, &["toy".into()], &mut map);
    let hooks = Interpreter::new(&records, &code, &Options::default()).unwrap();
    let (mut known, mut wrong) = (0, Vec::new());
    for (at, (body, real)) in bodies.iter().zip(printed.lines()).enumerate() {
        let mut dag = crate::dag("t2: i64 = Constant<0>");
        let root = dag.root().unwrap();
        match hooks.transform(records.def(&format!("T{at}")).unwrap(), &mut dag, root) {
            Ok(ours) if crate::describe(&dag, ours) == real => known += 1,
            Ok(ours) => {
                wrong.push(format!("{body}\n  is {real}, not {}", crate::describe(&dag, ours)))
            }
            Err(unknown) => println!("unknown ({}): {body}", unknown.why),
        }
    }
    assert!(wrong.is_empty(), "{} differ:\n{}", wrong.len(), wrong.join("\n"));
    println!("{known} of {} are known", bodies.len());
    Some(known)
}

#[test]
fn the_language_means_what_clang_makes_of_it() {
    let mut dice = Dice::new();
    let bodies: Vec<_> = (0..600).map(|_| language::function(&mut dice)).collect();
    assert!(
        compare(language::PRELUDE, &bodies).is_none_or(|known| known * 100 >= bodies.len() * 95)
    );
}

#[test]
fn the_model_gives_what_llvm_s_libraries_give() {
    let bodies = library::functions(&mut Dice::new());
    assert!(
        compare(library::PRELUDE, &bodies).is_none_or(|known| known * 100 >= bodies.len() * 95)
    );
}
