//! What the site takes from the texts of the errors: the tables of the error index, and the
//! templates of LLVM's messages for the search. `isel explain` reads the same texts.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::directive::Words;
use super::parse::EXPLAIN_FOLDER;
use super::render::Renderer;
use crate::files;

/// The messages that a text lists: its items that start with a code span.
fn templates(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| Some(line.strip_prefix("- `")?.split_once('`')?.0))
}

fn read(root: &Path, code: &str) -> Result<String> {
    files::read(&root.join(format!("{EXPLAIN_FOLDER}/errors/{code}.md")))
}

/// The script that gives `book/theme/messages.js` the templates of each code.
pub fn templates_script(root: &Path) -> Result<String> {
    let mut by_code = BTreeMap::new();
    for file in files::below(&root.join(EXPLAIN_FOLDER).join("errors")) {
        let Some(code) = file.strip_suffix(".md") else { continue };
        let listed: Vec<_> = templates(&read(root, code)?).map(str::to_owned).collect();
        by_code.insert(code.to_owned(), listed);
    }
    Ok(format!("window.messageTemplates = {};\n", serde_json::to_string(&by_code)?))
}

impl Renderer<'_> {
    /// A row for each code that the directive names.
    pub fn table_of_errors(&self, words: &Words) -> Result<String> {
        let codes = (1..).map_while(|index| words.get(index));
        let rows = codes.map(|code| self.row_of_error(code)).collect::<Result<String>>()?;
        ensure!(!rows.is_empty(), "this needs an error code");
        Ok(format!("| code | meaning | LLVM says |\n|---|---|---|\n{rows}"))
    }

    fn row_of_error(&self, code: &str) -> Result<String> {
        let text = read(&self.book.project.root, code)?;
        let title = text.lines().next().and_then(|title| title.split_once(": "));
        let (_, meaning) =
            title.with_context(|| format!("the title of `{code}` has no summary"))?;
        let page = self.book.index.target("explain", &format!("errors/{code}"));
        let link = self.link_to(page.with_context(|| format!("no page shows `{code}`"))?);
        let says: Vec<_> = templates(&text).map(|template| format!("`{template}`")).collect();
        let cells = [&format!("[`{code}`]({link})"), meaning, &says.join("<br>")];
        Ok(format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | ")))
    }
}
