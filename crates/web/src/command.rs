//! A command line that the reader has typed.

use std::cell::RefCell;

use isel::{Status, Workspace};
use isel_html::Language;
use isel_source::{Diagnostic, SourceMap};
use serde_json::{Value, json};

use crate::messages::{Messages, output_html};

/// What the command prints. Arguments that `isel` refuses are the error.
pub fn run(workspace: &Workspace, command: &str, messages: &mut Messages) -> Result<Value, String> {
    let words = words(command)?;
    let arguments = match words.split_first() {
        Some((program, arguments)) if program == "isel" => arguments,
        _ => return Err("Only `isel` runs here. Try `isel help`.".to_owned()),
    };
    if arguments.first().is_some_and(|name| name == "dump") {
        return Err("`isel dump` starts a compiler, which a browser cannot do.".to_owned());
    }
    let (mut out, mut err, messages) = (Vec::new(), Vec::new(), RefCell::new(messages));
    let listener = |found: &Diagnostic, map: &SourceMap| messages.borrow_mut().add(found, map);
    let status =
        isel::run(arguments, &mut workspace.host(&mut out, &mut err).with_listener(&listener))
            .expect("writing to memory cannot fail");
    let (out, err) = (String::from_utf8_lossy(&out), String::from_utf8_lossy(&err));
    if status == Status::Usage {
        return Err(err.into_owned());
    }
    let html = output_html(Language::of_output("isel", &arguments.join(" ")), &out);
    Ok(json!({ "status": status as u8, "out": out, "err": err, "html": html }))
}

/// The words of a command line, as a shell would split it.
pub fn words(line: &str) -> Result<Vec<String>, String> {
    shlex::split(line).ok_or_else(|| format!("A quote is not closed in `{line}`."))
}
