//! `isel explain`: the book's reference pages, in the terminal.

use std::io;

use isel_source::{Diagnostic, SourceMap};

use super::Status;
use crate::Host;
use crate::explain::{self, Kind, Page};

#[derive(clap::Args)]
pub struct Args {
    /// An error code, an OPC_Name, a word such as `ops`, or a message of llvm-tblgen's.
    /// With none, lists the topics
    #[arg(value_name = "TOPIC")]
    topic: Vec<String>,
}

pub fn run(args: &Args, host: &mut Host<'_>) -> io::Result<Status> {
    let topic = args.topic.join(" ");
    let Some(markdown) = answer(&topic) else {
        host.report(&SourceMap::new(), &[unknown(&topic)])?;
        return Ok(Status::Failed);
    };
    host.out.write_all(explain::render(&markdown, host.style).as_bytes())?;
    Ok(Status::Done)
}

fn answer(topic: &str) -> Option<String> {
    if topic.trim().is_empty() {
        return Some(contents());
    }
    match explain::find(topic) {
        Some((page, None)) => Some(page.text.to_owned()),
        Some((page, Some(form))) => {
            Some(format!("`{}`{} It is a form of:\n\n{}", form.name, form.meaning, page.text))
        }
        None => match explain::find_message(topic)[..] {
            [] => None,
            [page] => Some(page.text.to_owned()),
            ref pages => Some(format!(
                "LLVM says that for several mistakes. `isel check` tells which is yours.\n\n{}",
                titles(pages.iter().copied())
            )),
        },
    }
}

fn contents() -> String {
    let names = |kind| Page::all(kind).flat_map(Page::names).collect::<Vec<_>>().join(", ");
    format!(
        "# Errors and warnings\n\n{}\n# Words\n\n{}\n\n# Matcher opcodes\n\n{}\n",
        titles(Page::all(Kind::Error)),
        names(Kind::Word),
        names(Kind::Opcode),
    )
}

fn titles(pages: impl Iterator<Item = &'static Page>) -> String {
    pages.map(|page| format!("- {}\n", page.title())).collect()
}

fn unknown(topic: &str) -> Diagnostic {
    let help = match &explain::near(topic)[..] {
        [] if topic.trim().contains(' ') => {
            "if LLVM said this of a `.td` file, run `isel check` on that file".to_owned()
        }
        [] => "`isel explain` alone lists the topics".to_owned(),
        near => format!("did you mean `{}`?", near.join("`, `")),
    };
    Diagnostic::error("unknown-topic", format!("nothing is written on `{topic}`")).help(help)
}
