//! Draws a matcher table as a tree of scopes, with the path of one match marked.
//!
//! It is HTML and not SVG, so that on a phone the theme can turn the tree into an outline.

use anyhow::Result;
use isel_html::escape;

use super::graph;
use super::table::{self, Branch, Step};
use super::walk::{Path, walk};
use crate::book::directive::Words;
use crate::book::shown::Shown;
use crate::listing::Listing;

pub fn draw(listing: &Listing, run: &str, words: &Words) -> Result<String> {
    let case = table::first_case(&Shown::output(listing, run)?.text)?;
    let dag = graph::block(listing, words.word(3, "a dump")?, words)?;
    let path = walk(&case, &dag, graph::node(&dag, words.required("node")?)?)?;
    Ok(format!("<div class=\"scopes\">{}</div>", branch_html(&case, &path)))
}

fn branch_html(branch: &Branch, path: &Path) -> String {
    let ran: Vec<_> = branch.steps.iter().filter(|step| path.contains_key(&step.index)).collect();
    // The outcome is given in words too, for a reader who cannot tell the colours apart.
    let (state, outcome) = match ran.last() {
        None => ("untried", "never tried".to_owned()),
        Some(step) if !path[&step.index] => ("failed", format!("fails at {}", step.index)),
        Some(step) if step.ends_match() => ("matched", "matches".to_owned()),
        Some(_) => ("entered", String::new()),
    };
    let mut html = format!("<div class=\"branch {state}\"><div class=\"steps\">");
    if let Some(index) = branch.resumes_at {
        html += &format!("<div class=\"resumes\">continue at {index}</div>");
    }
    html.extend(branch.steps.iter().map(|step| step_html(step, path)));
    if branch.alternatives.is_empty() || state == "failed" {
        html += &format!("<div class=\"outcome\">{outcome}</div>");
    }
    html += "</div>";
    if !branch.alternatives.is_empty() {
        html += "<div class=\"alternatives\">";
        html.extend(branch.alternatives.iter().map(|it| branch_html(it, path)));
        html += "</div>";
    }
    html + "</div>"
}

fn step_html(Step { index, opcode, subject }: &Step, path: &Path) -> String {
    let state = match path.get(index) {
        Some(true) => "ran",
        Some(false) => "fails",
        None => "skipped",
    };
    let subject = subject.rsplit("::").next().unwrap_or_default();
    format!(
        "<samp class=\"{state}\"><i>{index}</i><span>{} <b>{}</b></span></samp>",
        escape(opcode),
        escape(subject)
    )
}

#[cfg(test)]
mod tests {
    use super::table::tests::THREE;
    use super::*;
    use crate::book::figure::walk::tests::path_of;

    #[test]
    fn marks_each_outcome_and_escapes_the_table() {
        let case = table::first_case(&THREE.replace("simm12", "a<b")).unwrap();
        let html = branch_html(&case, &path_of("add t1, t2").unwrap());
        let outcomes = html.split("outcome\">").skip(1).filter_map(|rest| rest.split('<').next());
        let outcomes: Vec<_> = outcomes.collect();
        assert_eq!(outcomes, ["fails at 9", "fails at 24", "matches", "never tried"]);
        assert!(html.contains("\"skipped\"><i>12</i><span>CheckPredicate0 <b>a&lt;b</b>"));
    }
}
