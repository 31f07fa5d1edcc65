//! `test` and `bless`: goes through the listings and the pages, and reports on them.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anstream::{eprintln, println};
use anyhow::{Result, ensure};
use rayon::prelude::*;
use xtask_oracle::tools::variable;

use crate::book::{Book, Page, shared_text};
use crate::listing::check::check;
use crate::llvm::{Installed, KNOWN_VERSIONS, VERSIONS};
use crate::project::{self, Project};
use crate::report::{NOTE, Problem, Tally};
use crate::stored::Mode;
use crate::{cargo, files};

#[derive(clap::Args)]
pub struct Scope {
    /// Only the listings, pages and tests whose path holds this text
    filter: Option<String>,
    /// Skip nothing: fail without LLVM 19, 21 and 22, clang or gdb, and read LLVM's whole headers
    #[arg(long)]
    require_llvm: bool,
    /// Leave real LLVM out
    #[arg(long, conflicts_with = "require_llvm")]
    no_llvm: bool,
}

impl Scope {
    fn covers(&self, path: &str) -> bool {
        self.filter.as_ref().is_none_or(|filter| path.contains(filter))
    }

    fn llvm(&self, project: &Project) -> Result<Installed> {
        let installed =
            if self.no_llvm { Installed::default() } else { Installed::find(&project.root)? };
        for version in KNOWN_VERSIONS {
            let found = installed.get(version).is_some();
            ensure!(
                found || !self.require_llvm,
                "LLVM {version} was not found: set {}",
                variable(version)
            );
        }
        Ok(installed)
    }
}

/// The problems of each listing and page that was looked at, by its path.
type Findings = BTreeMap<String, Vec<Problem>>;

pub fn test(scope: &Scope, quick: bool) -> Result<bool> {
    let mut project = Project::load()?;
    let installed = scope.llvm(&project)?;
    let mut findings = check_listings(&mut project, scope, &installed, Mode::Check)?;
    let mut book = Book::load(&project)?;
    check_pages(&mut book, scope, &mut findings)?;

    let mut tally = report(&findings, Some(&book));
    if !quick {
        let filter = scope.filter.as_deref();
        cargo::test(&project.root, filter, &installed, scope.require_llvm, &mut tally)?;
    }
    finish(tally, &installed)
}

pub fn bless(scope: &Scope) -> Result<bool> {
    let mut project = Project::load()?;
    let installed = scope.llvm(&project)?;
    let findings = check_listings(&mut project, scope, &installed, Mode::Bless)?;
    finish(report(&findings, None), &installed)
}

fn check_listings(
    project: &mut Project,
    scope: &Scope,
    installed: &Installed,
    mode: Mode,
) -> Result<Findings> {
    let listings = project.listings.values().map(|listing| (listing.path("listing.toml"), listing));
    let listings: Vec<_> = listings.filter(|(path, _)| scope.covers(path)).collect();
    let is_thorough = scope.require_llvm || mode == Mode::Bless;
    let short = if is_thorough { None } else { installed.with_short_headers()? };
    eprintln!("Checking {} listings.", listings.len());
    let checks = listings.into_par_iter().map(|(path, listing)| {
        let check = |installed| check(&project.root, listing, installed, mode);
        // Short headers can pass a listing, but only the whole ones can fail it.
        let problems = catch_unwind(AssertUnwindSafe(|| match &short {
            Some(short) if check(short).is_empty() => Vec::new(),
            _ => check(installed),
        }));
        let problems = problems.unwrap_or_else(|_| vec![Problem::new(&path, "isel panicked")]);
        (path, problems)
    });
    let mut findings: Findings = project::threads()?.install(|| checks.collect());

    for problem in project.problems.drain(..).filter(|problem| scope.covers(&problem.place)) {
        findings.entry(problem.place.clone()).or_default().push(problem);
    }
    for path in shared_text::paths(project) {
        // A text changes with the listings that it shows, so their filter covers it too.
        if scope.covers(&path)
            || scope.covers(&files::read(&project.root.join(&path))?) && mode == Mode::Bless
        {
            findings.insert(
                path.clone(),
                shared_text::check(project, &path, mode).err().into_iter().collect(),
            );
        }
    }
    Ok(findings)
}

fn check_pages(book: &mut Book<'_>, scope: &Scope, findings: &mut Findings) -> Result<()> {
    for (path, problem) in book.problems.drain(..).filter(|(path, _)| scope.covers(path)) {
        findings.entry(path).or_default().push(problem);
    }
    let path = |page: &Page| format!("book/src/{}", page.path);
    for (page, _, problems) in book.render(|page| scope.covers(&path(page)))? {
        findings.entry(path(page)).or_default().extend(problems);
    }
    Ok(())
}

fn report(findings: &Findings, book: Option<&Book<'_>>) -> Tally {
    let mut tally = Tally::default();
    for (path, problems) in findings {
        let listing =
            path.strip_prefix("listings/").and_then(|rest| rest.strip_suffix("/listing.toml"));
        let shown_at =
            book.zip(listing).map(|(book, listing)| book.shown_at(listing)).unwrap_or_default();
        problems.iter().for_each(|problem| problem.print(&shown_at));
        tally.count(problems.is_empty());
    }
    tally
}

fn finish(mut tally: Tally, installed: &Installed) -> Result<bool> {
    ensure!(tally.passed + tally.failed + tally.skipped > 0, "nothing matches the filter");
    for version in KNOWN_VERSIONS {
        if installed.get(version).is_none() {
            tally.skipped += 1;
            eprintln!(
                "{NOTE}skipped{NOTE:#}: the listings did not go through llvm-tblgen {version}; set {} to have them do so",
                variable(version)
            );
        } else if VERSIONS.contains(&version) {
            println!("The listings went through llvm-tblgen {version}.");
        }
    }
    tally.print();
    Ok(tally.failed == 0)
}
