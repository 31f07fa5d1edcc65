//! `isel lsp`, through its protocol.
#![cfg(unix)]

mod client;
mod neovim;
mod reload;

use client::{Client, path_of};
use serde_json::{Value, json};

const MAIN: &str = r#"include "llvm/Target/Target.td"
include "base.td"
include "ops.td"
def Info : InstrInfo;
def T : Target { let InstructionSet = Info; }
"#;

const BASE: &str = r##"let Namespace = "T" in
foreach n = 0...3 in def X#n : Register<"x"#n>;
def GPR : RegisterClass<"T", [i32], 32, (add X0, X1)>;
class Inst<dag i> : Instruction {
  let Namespace = "T"; let OutOperandList = (outs GPR:$d); let InOperandList = i;
}
multiclass Binary<SDNode op> {
  def rr : Inst<(ins GPR:$a, GPR:$b)>;
  def ri : Inst<(ins GPR:$a, i32imm:$b)>;
  def : Pat<(op GPR:$a, GPR:$b), (!cast<Instruction>(NAME#"rr") $a, $b)>;
}
"##;

const OPS: &str = r#"defm ADD : Binary<add>;
defm SUB : Binary<sub>;
foreach suffix = ["w", "h"] in
  def NEG#suffix : Inst<(ins GPR:$a)>;
def : Pat<(shl GPR:$x, (i32 1)), (ADDrr $x, $x)>;
def : Pat<(ineg GPR:$x), (NEGw $x)>;
"#;

const FILES: &[(&str, &str)] = &[("main.td", MAIN), ("base.td", BASE), ("ops.td", OPS)];

/// With `ops.td` open and loaded.
fn editor() -> Client {
    let mut client = Client::new(FILES);
    client.open("ops.td");
    client.expect_codes("ops.td", &[]);
    client.hover("ops.td", "^GPR");
    client
}

#[test]
fn errors_follow_unsaved_text_and_go_when_it_is_repaired() {
    let mut client = editor();
    client.replace("ops.td", "(NEGw $x)", "(NEGx $x)");
    let found = client.expect_codes("ops.td", &["unknown-name"]);
    assert_eq!(client.covered("ops.td", &found[0]["range"]), "NEGx");
    assert!(found[0]["message"].as_str().unwrap().contains("help: "), "{found:?}");

    client.replace("ops.td", "(NEGx $x)", "(NEGw $x, $x)");
    client.expect_codes("ops.td", &["operand-count"]);
    client.replace("ops.td", "$x, $x)>;\ndef", "$x, $x)>; // typed\ndef");
    client.replace("ops.td", "(NEGw $x, $x)", "(NEGw $x)");
    client.expect_codes("ops.td", &[]);
}

#[test]
fn a_warning_that_compares_files_comes_and_goes() {
    let mut client = editor();
    let hidden = "def : Pat<(add GPR:$p, GPR:$q), (SUBrr $p, $q)>;\nforeach";
    client.replace("ops.td", "foreach", hidden);
    let found = client.expect_codes("ops.td", &["shadowed-pattern"]);
    assert_eq!(found[0]["relatedInformation"][0]["location"]["uri"], client.uri("base.td"));
    client.replace("ops.td", hidden, "foreach");
    client.expect_codes("ops.td", &[]);
}

#[test]
fn an_edit_breaks_another_file_until_it_is_closed_unsaved() {
    let mut client = editor();
    client.open("base.td");
    client.replace("base.td", "multiclass Binary", "multiclass Dyadic");
    client.expect_codes("ops.td", &["unknown-name"]);
    client.close("base.td");
    client.expect_codes("ops.td", &[]);
}

#[test]
fn a_slip_that_is_typed_over_is_never_shown_for_the_repaired_text() {
    let mut client = editor();
    for _ in 0..20 {
        client.replace("ops.td", "NEGw", "NEGx");
        client.replace("ops.td", "NEGx", "NEGw");
    }
    client.expect_codes("ops.td", &[]);
    for params in client.heard.iter().map(|it| &it["params"]) {
        let is_repaired = params["version"].as_i64().is_some_and(|version| version % 2 == 1);
        assert!(!is_repaired || params["diagnostics"] == json!([]), "{params}");
    }
}

#[test]
fn a_hover_has_the_expanded_pattern_and_its_types() {
    let mut client = editor();
    let pattern = client.hover("ops.td", "def : ^Pat<(ineg");
    assert!(pattern.contains("rank") && pattern.contains("(sub:"), "{pattern}");
    assert!(client.hover("ops.td", "GPR:$^x").contains("i32"));
    assert!(client.hover("base.td", "NAME#\"^rr").contains("2 records: `ADDrr`, `SUBrr`."));
}

#[test]
fn definitions_lead_through_multiclasses_loops_and_casts() {
    let mut client = editor();
    let mut definition = |file, around| client.places("definition", file, around);
    assert_eq!(definition("ops.td", "^Binary"), ["base.td:7 Binary"]);
    assert_eq!(definition("ops.td", "Inst^<"), ["base.td:4 Inst"]);
    assert_eq!(definition("ops.td", "(^ADDrr"), ["ops.td:1 ADD", "base.td:8 rr"]);
    assert_eq!(definition("ops.td", "(^NEGw"), ["ops.td:4 NEG"]);
    assert_eq!(definition("ops.td", "NEG#^suffix"), ["ops.td:3 suffix"]);
    assert_eq!(definition("base.td", "(^op GPR"), ["base.td:7 op"]);
    let cast = ["ops.td:1 ADD", "base.td:8 rr", "ops.td:2 SUB"];
    assert_eq!(definition("base.td", "NAME#\"^rr"), cast);
    assert_eq!(definition("base.td", "(^NAME#"), cast);
    assert_eq!(definition("main.td", "\"ops^.td"), ["ops.td:1 "]);
}

#[test]
fn references_follow_pasted_names() {
    let mut client = editor();
    let mut references = |file, around| client.places("references", file, around);
    let cast = "base.td:10 !cast<Instruction>(NAME#\"rr\")";
    assert_eq!(references("ops.td", "(^ADDrr"), [cast, "ops.td:5 ADDrr"]);
    assert_eq!(references("base.td", "def ^rr"), [cast, "ops.td:5 ADDrr"]);
    assert_eq!(references("ops.td", "defm ^SUB"), [cast]);
    assert_eq!(references("base.td", "def ^ri"), [""; 0]);
    assert_eq!(references("ops.td", "def ^NEG#"), ["ops.td:6 NEGw"]);
    assert_eq!(references("base.td", "^Binary"), ["ops.td:1 Binary", "ops.td:2 Binary"]);
    assert_eq!(references("base.td", "class ^Inst").len(), 3);
    assert_eq!(references("ops.td", "(ineg GPR:^$x"), ["ops.td:6 $x", "ops.td:6 $x"]);
}

#[test]
fn the_prelude_is_shown_as_a_file_in_which_names_can_be_followed() {
    let mut client = editor();
    let found = client.ask("definition", "ops.td", "^ineg")[0].clone();
    let path = path_of(&found["uri"]);
    assert!(std::fs::read_to_string(&path).unwrap().contains("def ineg"));
    let place =
        json!({ "textDocument": { "uri": found["uri"] }, "position": found["range"]["start"] });
    assert!(!client.request("textDocument/hover", place)["result"].is_null());
    client.exit_status();
    assert!(!path.exists());
}

#[test]
fn a_broken_file_is_answered_from_the_last_good_load() {
    let mut client = editor();
    client.replace("ops.td", "defm ADD", "\n\ndef : Pat<(mul SUBri\n/* é */ defm ADD");
    client.replace("ops.td", "def : Pat<(shl", "  def : Pat<(shl");
    client.expect_codes("ops.td", &["unknown-name"]);
    assert!(client.hover("ops.td", "^Pat<(shl").contains("rank"));
    let hover = client.ask("hover", "ops.td", "(AD^Drr");
    assert_eq!(client.covered("ops.td", &hover["range"]), "ADDrr");
    assert_eq!(client.places("definition", "ops.td", "(^ADDrr")[0], "ops.td:4 ADD");
    // No load has seen this line.
    assert!(client.hover("ops.td", "^SUBri").contains("instruction"));
}

#[test]
fn a_file_that_never_loaded_is_answered_from_its_text() {
    let mut client = Client::new(&[]);
    client.open_with("new.td", "class A;\ndef b : A;\ndef c : ;\n");
    client.expect_codes("new.td", &["syntax"]);
    assert_eq!(client.places("definition", "new.td", ": ^A"), ["new.td:1 A"]);
}

#[test]
fn positions_count_utf16_whatever_the_line_endings_and_the_mark() {
    let ops = format!("\u{feff}/* 😀é */ {}", OPS.replace('\n', "\r\n"));
    let mut client = Client::new(&[FILES[0], FILES[1], ("ops.td", &ops)]);
    // Most editors hide the mark, and some do not.
    for text in [&ops[3..], &ops] {
        client.open_with("ops.td", text);
        assert_eq!(client.places("definition", "ops.td", "(^ADDrr")[0], "ops.td:1 ADD");
        assert_eq!(client.places("definition", "ops.td", "^Binary<add"), ["base.td:7 Binary"]);
    }
    client.replace("ops.td", "<add>", "/* 😀 */ <nothing>");
    let found = client.expect_codes("ops.td", &["unknown-name"]);
    assert_eq!(client.covered("ops.td", &found[0]["range"]), "nothing");
}

#[test]
fn include_folders_come_from_flags_and_from_options() {
    let files = [("src/main.td", MAIN), ("one/base.td", BASE), ("two/ops.td", OPS)];
    let mut client = Client::start(&files, &["-I", "one"]);
    client.initialize(json!({ "includeDirs": ["two"] }));
    client.open("src/main.td");
    client.expect_codes("src/main.td", &[]);
    assert_eq!(client.places("definition", "src/main.td", "^\"ops"), ["two/ops.td:1 "]);

    let mut client = Client::start(&files, &[]);
    client.initialize(json!({ "includeDirs": "two" }));
    assert_eq!(client.heard[0]["method"], "window/showMessage");
    client.open("src/main.td");
    client.expect_codes("src/main.td", &["missing-file"]);
}

#[test]
fn it_outlives_what_is_malformed() {
    let mut client = Client::start(FILES, &["--stdio"]);
    let code = |response: Value| response["error"]["code"].as_i64();
    assert_eq!(code(client.request("textDocument/hover", json!({}))), Some(-32002));
    client.initialize(json!([]));
    client.send_bytes(b"Content-Length: 5\r\n\r\n{\"a\xff:");
    client.send_bytes(b"Content-Length: 99999999999999999\r\n\r\n{}");
    client.notify("textDocument/didOpen", json!(7));
    assert_eq!(code(client.request("textDocument/hover", json!({ "position": 1 }))), Some(-32602));
    assert_eq!(code(client.request("textDocument/unheardOf", Value::Null)), Some(-32601));
    assert_eq!(client.heard.len(), 3, "{:#?}", client.heard);

    client.open("ops.td");
    client.hover("ops.td", "^GPR");
    let far = json!({ "line": u32::MAX, "character": u32::MAX });
    for uri in [client.uri("ops.td"), client.uri("absent.td"), "untitled:1".to_owned()] {
        let place = json!({ "textDocument": { "uri": uri }, "position": far });
        assert_eq!(code(client.request("textDocument/hover", place)), None);
    }
    assert_eq!(code(client.request("shutdown", Value::Null)), None);
    assert_eq!(client.exit_status(), Some(0));
}

#[test]
fn including_a_pipe_is_an_error_and_no_hang() {
    let mut client = Client::new(&[]);
    let made = std::process::Command::new("mkfifo").arg(client.folder.path().join("pipe")).status();
    assert!(made.unwrap().success());
    client.open_with("new.td", "include \"pipe\"\n");
    client.expect_codes("new.td", &["missing-file"]);
}

#[test]
fn it_works_on_the_files_of_an_exercise() {
    let read = |path: String| std::fs::read_to_string(format!("../../listings/{path}")).unwrap();
    let shared = ["toy-base.td", "toy06.td", "toy07.td", "toy08.td", "toy09.td", "toy10.td"];
    let mut files = shared.map(|name| (name, read(format!("shared/toy/{name}")))).to_vec();
    files.push(("set-bit.td", read("10-fragments/set-bit/set-bit.td".into())));
    let files: Vec<_> = files.iter().map(|(name, text)| (*name, text.as_str())).collect();
    let mut client = Client::new(&files);
    client.open("set-bit.td");
    assert!(client.places("definition", "set-bit.td", "^ALU")[0].starts_with("toy06.td:"));
    client.replace("set-bit.td", "(or node:$word, node:$n)", "(or node:$word, (shl 1, node:$n))");
    let has_shift = |result: &Value| result.to_string().contains("(shl 1");
    client.ask_until("hover", "set-bit.td", "def ^BSET", has_shift);
}

#[test]
fn what_a_file_leaves_unfinished_is_shown_in_it() {
    // The last ends on the line whose number the includer's next token has.
    for text in ["def X {", "def X : Register<\"x\">", "\n\n\ndef X : Register<\"x\">"] {
        let mut client = Client::new(FILES);
        client.open_with("ops.td", text);
        let found = client.expect_codes("ops.td", &["syntax"]);
        assert_eq!(client.covered("ops.td", &found[0]["range"]), text[text.len() - 1..]);
        client.expect_codes("main.td", &["syntax"]);
    }
}

#[test]
fn a_missing_include_folder_is_named() {
    let mut client = Client::start(&[("here/a.td", "")], &["-I", "gone", "-I", "here"]);
    client.initialize(json!({ "includeDirs": ["lost"] }));
    assert_eq!(client.heard.len(), 2);
    for (heard, name) in client.heard.iter().zip(["gone`", "lost`"]) {
        assert!(heard["params"]["message"].as_str().unwrap().ends_with(name), "{heard}");
    }
}

#[test]
fn a_file_follows_an_include_that_is_not_saved() {
    let mut client = editor();
    client.open_with("new.td", "def : Pat<(mul GPR:$a, GPR:$b), (SUBrr $a, $b)>;\n");
    client.expect_codes("new.td", &["unknown-name"]);
    client.replace("ops.td", "foreach", "include \"new.td\"\nforeach");
    client.expect_codes("new.td", &[]);
    client.replace("ops.td", "include \"new.td\"\n", "");
    client.expect_codes("new.td", &["unknown-name"]);
}

#[test]
fn an_untitled_document_is_checked() {
    let (mut client, name) = (Client::new(&[]), "untitled:Untitled-1");
    client.open_with(name, "include \"llvm/Target/Target.td\"\ndef X : Nope;\n");
    client.expect_codes(name, &["unknown-name"]);
    assert!(!client.hover(name, "def ^X").is_empty());
    client.close(name);
    client.expect_codes(name, &[]);
}
