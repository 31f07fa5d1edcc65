//! `isel` for the book's pages: one JSON request in, and one JSON answer out.
//!
//! A request holds the reader's files and asks one thing of them. No answer depends on an
//! earlier request, so the page may stop its worker at any moment. `book/live/types.js` describes
//! the same JSON from the other side.

#[cfg(target_family = "wasm")]
mod abi;
mod advice;
pub mod html;
pub mod selection;
mod session;

use std::cell::Cell;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};
use xtask_judge::{Check, judge};

use html::Language;
use session::Session;

thread_local! {
    /// One edit leads to several requests, and each would otherwise load the same backend.
    static LAST: Cell<Option<Session>> = const { Cell::new(None) };
}

#[derive(Deserialize)]
struct Request {
    files: BTreeMap<String, String>,
    #[serde(flatten)]
    ask: Ask,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
enum Ask {
    /// What a command line prints.
    Run { command: String },
    /// Which files a TableGen file reads, and whether it defines a `Target`.
    Outline { main: String, defines: Vec<String> },
    /// A block before and after selection, drawn.
    Selection(selection::Question),
    /// Whether an exercise is solved.
    Judge { main: String, checks: Vec<Check> },
}

/// Answers a request. One that cannot be answered gets `{"refusal": WHY}`.
pub fn answer(request: &str) -> String {
    let request = serde_json::from_str(request).map_err(|error| error.to_string());
    request.and_then(respond).unwrap_or_else(|why| json!({ "refusal": why })).to_string()
}

fn respond(Request { files, ask }: Request) -> Result<Value, String> {
    let mut session = Session::resume(LAST.take(), files);
    let mut answer = match ask {
        Ask::Run { command } => run(&session, &command)?,
        Ask::Outline { main, defines } => outline(&session, &main, &defines)?,
        Ask::Selection(question) => selection::show(&session, &question)?,
        Ask::Judge { main, checks } => {
            let findings =
                judge(&session.files, &session.cache, &main, &checks).into_iter().map(|finding| {
                    let fault =
                        finding.fault.map(|fault| html::output(Language::Dump, &fault, &[]));
                    json!({ "goal": finding.goal, "faultHtml": fault })
                });
            json!({ "findings": findings.collect::<Value>() })
        }
    };
    answer["diagnostics"] = json!(session.take_diagnostics());
    LAST.set(Some(session));
    Ok(answer)
}

/// `hasTarget` is null if an error kept the records from being made.
fn outline(session: &Session, main: &str, defines: &[String]) -> Result<Value, String> {
    let load = ["records", main, "--name", ""].map(str::to_owned);
    session.run(&[&load, defines].concat())?;
    let outline = session.cache.inspect(|map, records| {
        let reads: Vec<_> = map.files().iter().map(|file| session::name(file)).collect();
        let has_target = records.map(|records| !records.derived("Target").is_empty());
        json!({ "reads": reads, "hasTarget": has_target })
    });
    outline.ok_or_else(|| format!("`{main}` cannot be read."))
}

fn run(session: &Session, command: &str) -> Result<Value, String> {
    let words = session::words(command)?;
    let arguments = match words.split_first() {
        Some((program, arguments)) if program == "isel" => arguments,
        _ => return Err("Only `isel` runs here. Try `isel help`.".to_owned()),
    };
    if arguments.first().is_some_and(|name| name == "dump") {
        return Err("`isel dump` starts a compiler, which a browser cannot do.".to_owned());
    }
    let ran = session.run(arguments)?;
    let language = Language::of_output("isel", &arguments.join(" "));
    let html = session::shown(language, &ran.out);
    Ok(json!({ "status": ran.status as u8, "out": ran.out, "err": ran.err, "html": html }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ask(text: &str, command: &str) -> Value {
        let request = json!({ "files": { "a.td": text }, "ask": "run", "command": command });
        serde_json::from_str(&answer(&request.to_string())).unwrap()
    }

    #[test]
    fn a_place_is_counted_as_an_editor_counts_it() {
        let answer = ask("\n/* 𝄞 */ def X : Nope;", "isel records a.td");
        let place = json!({ "file": "a.td", "start": [1, 17], "end": [1, 21] });
        assert_eq!(answer["diagnostics"][0]["place"], place);
    }

    #[test]
    fn an_answer_does_not_depend_on_earlier_requests() {
        let (broken, first) = ("def X : Nope;", ask("def A;", "isel records a.td"));
        assert!(ask("def B;", "isel records a.td")["out"].as_str().unwrap().contains("def B"));
        assert_eq!(ask("def A;", "isel records a.td"), first);
        assert_eq!(ask(broken, "isel records a.td"), ask(broken, "isel records a.td"));
        let guarded = "#ifdef ON\ndef A;\n#endif\n";
        assert_ne!(ask(guarded, "isel records a.td"), ask(guarded, "isel records a.td -D ON"));
    }

    #[test]
    fn the_readers_text_stays_text() {
        let answer = ask("def X { string S = \"<img>\"; } dump \"<img>\";", "isel records a.td");
        for html in [&answer["html"], &answer["diagnostics"][0]["html"]] {
            let html = html.as_str().unwrap();
            assert!(html.contains("&lt;img&gt;") && !html.contains("<img"), "{html}");
        }
    }

    #[test]
    fn what_cannot_run_is_refused_with_the_reason() {
        for (command, reason) in [
            ("llc a.ll", "Only `isel`"),
            ("isel dump -- llc", "starts a compiler"),
            ("isel records 'a.td", "quote"),
            ("isel records a.td --nope", "--nope"),
        ] {
            assert!(ask("", command)["refusal"].as_str().unwrap().contains(reason), "{command}");
        }
    }
}
