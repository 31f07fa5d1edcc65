//! What a compiler's command line says of every function that it compiles.

use isel::cxx::FunctionFacts;

use super::compiler::{Job, Kind};

/// Each value of an option, written `-NAME=VALUE`, `--NAME=VALUE` or `-NAME VALUE`.
fn values<'w>(words: &[&'w str], name: &str) -> Vec<&'w str> {
    let value = |(at, word): (usize, &&'w str)| match word
        .strip_prefix('-')?
        .trim_start_matches('-')
        .strip_prefix(name)?
    {
        "" => words.get(at + 1).copied(),
        rest => rest.strip_prefix('='),
    };
    words.iter().enumerate().filter_map(value).collect()
}

/// `triple` is the module's. The attributes of a function may add to this.
pub fn facts(job: &Job, triple: Option<&str>) -> FunctionFacts {
    let args: Vec<_> = job.args.iter().map(|it| it.to_string_lossy()).collect();
    // What follows rustc's `-C` reads like any other option.
    let spelt: Vec<_> = (args.iter().enumerate())
        .map(|(at, word)| match word.strip_prefix("-C").filter(|_| job.kind == Kind::Rustc) {
            Some(rest) => format!("-{rest}"),
            None if at > 0 && args[at - 1] == "-C" => format!("-{word}"),
            None => word.to_string(),
        })
        .collect();
    let words: Vec<_> = spelt.iter().map(String::as_str).collect();
    let last = |names: &[&str]| names.iter().find_map(|name| values(&words, name).pop());

    let level =
        words.iter().rev().find_map(|word| word.strip_prefix("-O").or(word.strip_prefix("--O")));
    let level = last(&["opt-level"]).or(level).map(|it| it.trim_start_matches('='));
    let mut facts = FunctionFacts::default();
    facts.opt_level = Some(match (level, job.kind) {
        (None, Kind::Llc) => 2,
        (None | Some("0"), _) => 0,
        (Some("1" | "g"), _) => 1,
        (Some("3" | "4" | "fast" | ""), _) => 3,
        _ => 2,
    });
    facts.cpu = last(&["mcpu", "target-cpu"]).map(str::to_owned);
    let features = ["mattr", "target-feature"].into_iter().flat_map(|name| values(&words, name));
    facts.features = features.flat_map(|it| it.split(',')).map(str::to_owned).collect();
    facts.code_model =
        last(&["code-model", "mcmodel"]).filter(|&it| it != "default").map(str::to_owned);
    facts.relocation_model = last(&["relocation-model", "mrelocation-model"]).map(str::to_owned);
    facts.fuses_floats = last(&["fp-contract", "ffp-contract"]) == Some("fast");

    let default =
        job.version.split_once("Default target: ").and_then(|it| it.1.split_whitespace().next());
    let (arch, rest) =
        triple.or(default).map_or(("", ""), |it| it.split_at(it.find('-').unwrap_or(it.len())));
    // `llc -march` changes the architecture that it compiles for, and leaves the module's as it was.
    let arch =
        match last(&["march"]).filter(|_| job.kind == Kind::Llc && last(&["mtriple"]).is_none()) {
            Some("x86-64") => "x86_64",
            Some("x86") => "i386",
            Some(given) if !arch.starts_with(given) => given,
            _ => arch,
        };
    facts.triple = Some(format!("{arch}{rest}")).filter(|it| !it.is_empty());
    facts
}
