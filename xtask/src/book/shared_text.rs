//! Keeps the texts that `isel explain` prints in step with the listings that they show.
//!
//! A published crate cannot reach `listings/`, so each directive there is a comment, followed by a
//! stored copy of what it shows.

use anyhow::{Context, Result};

use super::directive::Directive;
use super::parse::{self, END_OF_BLESSED, EXPLAIN_FOLDER};
use super::shown::{Origin, Shown};
use crate::files;
use crate::project::Project;
use crate::report::Problem;
use crate::stored::Mode;

/// The paths of the texts, from the root of the checkout.
pub fn paths(project: &Project) -> Vec<String> {
    let names = files::below(&project.root.join(EXPLAIN_FOLDER)).into_iter();
    names
        .filter(|name| name.ends_with(".md"))
        .map(|name| format!("{EXPLAIN_FOLDER}/{name}"))
        .collect()
}

pub fn check(project: &Project, path: &str, mode: Mode) -> Result<(), Problem> {
    let fresh = refreshed(project, path).map_err(|error| Problem::new(path, error))?;
    mode.expect(&project.root, path, Some(&fresh))
}

fn refreshed(project: &Project, path: &str) -> Result<String> {
    let text = files::read(&project.root.join(path))?;
    let (mut fresh, mut done) = (String::new(), 0);
    for (range, directive) in parse::directives(&text) {
        let source = text[range.clone()].trim_start_matches("<!-- ");
        let source = &source[..Directive::parse(source, 0)?.1];
        let copy = plain(project, path, &directive).with_context(|| source.to_owned())?;
        fresh += &format!("{}<!-- {source} -->{copy}", &text[done..range.start]);
        done = range.end;
    }
    Ok(fresh + &text[done..])
}

fn plain(project: &Project, path: &str, directive: &Directive) -> Result<String> {
    // A terminal cannot show a drawing, so only the book has it.
    if directive.kind == "figure" {
        return Ok(String::new());
    }
    let Shown { origin, language, text, .. } = Shown::of_directive(project, path, directive)?;
    let opening = match origin {
        Origin::File(_) => language.fence().to_owned(),
        Origin::Command { written, tail, .. } => format!("text\n$ {written}{tail}"),
    };
    Ok(format!("\n```{opening}\n{text}```\n{END_OF_BLESSED}"))
}
