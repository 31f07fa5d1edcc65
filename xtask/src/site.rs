//! `build`: expands the pages into `target/book-src`, and has mdBook render that to `target/book`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anstream::println;
use anyhow::{Context, Result, ensure};

use crate::book::{Book, errors};
use crate::project::Project;
use crate::{cargo, files, live};

pub fn output(root: &Path) -> PathBuf {
    root.join("target/book")
}

/// Says whether every page could be shown whole. Only a draft is written if not.
pub fn build(draft: bool) -> Result<bool> {
    let project = Project::load()?;
    let is_live = live::is_possible(&project.root);
    let is_whole = write_pages(&project, draft, is_live)?;
    if is_live {
        live::write(&project, &live::wasm(&project.root)?, &output(&project.root))?;
    }
    announce(&project.root);
    Ok(is_whole)
}

pub fn announce(root: &Path) {
    println!("The book is in {}", output(root).display());
}

/// Writes the book but for `live/`, and says whether every page could be shown whole. A page offers
/// to edit its listings only if it finds that folder when it loads.
pub fn write_pages(project: &Project, draft: bool, is_live: bool) -> Result<bool> {
    println!("Expanding the pages.");
    let book = Book::load(project)?.with_cards();
    let staged = project.root.join("target/book-src");
    if staged.exists() {
        std::fs::remove_dir_all(&staged)?;
    }
    files::copy_all(&project.root.join("book"), &staged)?;
    files::write(&staged.join("theme/drawings.css"), isel_draw::STYLESHEET)?;
    files::write(&staged.join("theme/templates.js"), errors::templates_script(&project.root)?)?;

    let mut problems = Vec::new();
    for (page, text, faults) in book.render(|_| true)? {
        files::write(&staged.join("src").join(&page.path), text)?;
        problems.extend(faults);
    }
    let early = project.problems.iter().chain(book.problems.iter().map(|(_, problem)| problem));
    let problems: Vec<_> = early.chain(&problems).collect();
    problems.iter().for_each(|problem| problem.print(&[]));
    ensure!(
        draft || problems.is_empty(),
        "the book was not built; `--draft` builds it with its faults"
    );

    if !is_live {
        // It is this script that offers to edit a listing.
        files::write(&staged.join("theme/edit.js"), "")?;
    }
    let output = output(&project.root);
    let mut renderer =
        std::env::var_os("XTASK_SITE").map_or_else(|| cargo::run("xtask-site"), Command::new);
    let status = renderer.arg(&staged).arg(&output).status().context("cannot run xtask-site")?;
    ensure!(status.success(), "mdBook could not render the book");
    Ok(problems.is_empty())
}
