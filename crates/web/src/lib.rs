//! `isel` for the book's pages: one JSON request in, and one JSON answer out.
//!
//! A request holds the reader's files and asks one thing of them. No answer depends on an
//! earlier request, so the page may stop its worker at any moment. `book/live/types.js` describes
//! the same JSON from the other side.

#[cfg(target_family = "wasm")]
mod abi;
mod advice;
mod command;
mod messages;
mod selection;

use std::cell::Cell;

use isel::Workspace;
use isel::workspace::TdFile;
use isel_html::Language;
use isel_judge::{Files, Rubric, Verdict};
use serde::Deserialize;
use serde_json::{Value, json};

use messages::Messages;

thread_local! {
    /// One edit leads to several requests, and each would otherwise load the same backend.
    static LAST: Cell<Option<(Files, Workspace)>> = const { Cell::new(None) };
}

#[derive(Deserialize)]
struct Request {
    files: Files,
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
    Judge { main: String, checks: Rubric },
}

/// Answers a request. One that cannot be answered gets `{"refusal": WHY}`.
pub fn answer(request: &str) -> String {
    let request = serde_json::from_str(request).map_err(|error| error.to_string());
    request.and_then(respond).unwrap_or_else(|why| json!({ "refusal": why })).to_string()
}

fn respond(Request { files, ask }: Request) -> Result<Value, String> {
    let (files, workspace) = LAST.take().filter(|(last, _)| *last == files).unwrap_or_else(|| {
        let workspace = isel_judge::workspace(&files);
        (files, workspace)
    });
    let mut messages = Messages::default();
    let answer = match ask {
        Ask::Run { command } => command::run(&workspace, &command, &mut messages),
        Ask::Outline { main, defines } => Ok(outline(&workspace, &main, &defines, &mut messages)),
        Ask::Selection(question) => selection::show(&workspace, &question, &mut messages),
        Ask::Judge { main, checks } => {
            Ok(findings(checks.judge_with(&main, &files, Some(&workspace))))
        }
    };
    LAST.set(Some((files, workspace)));
    let mut answer = answer?;
    answer["diagnostics"] = json!(messages);
    Ok(answer)
}

/// The page writes each of `defines` as `-DNAME`.
fn outline(
    workspace: &Workspace,
    main: &str,
    defines: &[String],
    messages: &mut Messages,
) -> Value {
    let mut file = TdFile::new(main);
    file.defines =
        defines.iter().map(|it| it.strip_prefix("-D").unwrap_or(it).to_owned()).collect();
    let report = workspace.outline(&file);
    messages.add_all(&report);
    let reads: Vec<_> = report.value.files.iter().map(|path| messages::file_name(path)).collect();
    json!({ "reads": reads, "hasTarget": report.value.has_target })
}

fn findings(Verdict { results, notes }: Verdict) -> Value {
    let results = results.into_iter().map(|result| {
        let fault = result.fault.map(|fault| isel_html::output(Language::Dump, &fault, &[]));
        json!({ "goal": result.goal, "faultHtml": fault })
    });
    json!({ "findings": results.collect::<Value>(), "notes": notes })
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
    fn an_outline_follows_the_names_that_are_defined() {
        let files = json!({ "a.td": "#ifdef ON\ninclude \"b.td\"\n#endif\n", "b.td": "def B;" });
        let request =
            json!({ "files": files, "ask": "outline", "main": "a.td", "defines": ["-DON"] });
        let outline: Value = serde_json::from_str(&answer(&request.to_string())).unwrap();
        assert_eq!(
            outline,
            json!({ "reads": ["a.td", "b.td"], "hasTarget": false, "diagnostics": [] })
        );
    }

    #[test]
    fn a_selection_is_drawn_as_far_as_its_steps() {
        let td = r#"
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
        "#;
        let dump = "t0: ch,glue = EntryToken
            t1: i32,ch = CopyFromReg t0, Register:i32 %0
            t3: i32 = add t1, t1";
        let files = json!({ "a.td": td, "a.dag": dump });
        let ask = |steps: usize| -> Value {
            let request = json!({
                "files": files, "ask": "selection", "main": "a.td", "dump": "a.dag",
                "flags": "", "block": 0, "steps": steps, "node": "t3",
            });
            serde_json::from_str(&answer(&request.to_string())).unwrap()
        };
        let decision = json!({
            "node": "t3", "opcode": "ADD", "decided": true, "pattern": "a.td:13", "covers": ["t3"],
        });
        for (answer, is_selected) in [(ask(0), false), (ask(1), true)] {
            assert_eq!(answer["decisions"], json!([decision]));
            assert!(answer["whyHtml"].as_str().unwrap().contains("wins"));
            for drawing in ["before", "after"] {
                assert_eq!(answer[drawing].as_str().unwrap().contains(">ADD<"), is_selected);
            }
        }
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
