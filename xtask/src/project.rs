//! The checkout: where it is, and the listings that it holds.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};

use crate::files;
use crate::listing::Listing;
use crate::report::Problem;

pub struct Project {
    pub root: PathBuf,
    /// By `CHAPTER/NAME`.
    pub listings: BTreeMap<String, Listing>,
    /// Manifests that cannot be read, and files that belong to no listing.
    pub problems: Vec<Problem>,
}

/// The checkout that holds the current directory.
pub fn root() -> Result<PathBuf> {
    let here = std::env::current_dir()?;
    let root = here.ancestors().find(|folder| folder.join("book/book.toml").exists());
    Ok(root.context("run this inside a checkout: no folder above has book/book.toml")?.to_owned())
}

/// Threads with enough stack for the deepest input.
pub fn threads() -> Result<rayon::ThreadPool> {
    Ok(rayon::ThreadPoolBuilder::new().stack_size(isel::tablegen::limits::STACK_BYTES).build()?)
}

impl Project {
    pub fn load() -> Result<Self> {
        let mut project = Self { root: root()?, listings: BTreeMap::new(), problems: Vec::new() };
        let mut paths = files::below(&project.root.join("listings"));
        // The corpus is there to be cut from and measured on, and no listing need use it.
        paths.retain(|path| !path.starts_with("corpus/"));
        let ids: Vec<_> =
            paths.iter().filter_map(|path| path.strip_suffix("/listing.toml")).collect();
        for &id in &ids {
            match Listing::load(&project.root, id) {
                Ok(listing) => drop(project.listings.insert(id.to_owned(), listing)),
                Err(error) => project
                    .problems
                    .push(Problem::new(format!("listings/{id}/listing.toml"), error)),
            }
        }

        let used: BTreeSet<_> = project.listings.values().flat_map(Listing::shared_files).collect();
        let is_used = |path: &String| {
            let in_listing =
                |id: &&str| path.strip_prefix(id).is_some_and(|rest| rest.starts_with('/'));
            path.ends_with("/chapter.toml") || used.contains(path) || ids.iter().any(in_listing)
        };
        project.problems.extend(paths.iter().filter(|path| !is_used(path)).map(|path| {
            let fault = "orphaned file: its folder has no listing.toml, and no listing includes it";
            Problem::new(format!("listings/{path}"), fault)
        }));
        Ok(project)
    }

    /// The listing that `page` means by `name`.
    pub fn listing(&self, page: &str, name: &str) -> Result<&Listing> {
        let chapters = page.trim_end_matches(".md").rsplit('/');
        let mut ids = chapters.map(|chapter| format!("{chapter}/{name}")).chain([name.to_owned()]);
        ids.find_map(|id| self.listings.get(&id))
            .ok_or_else(|| anyhow!("there is no listing `{name}`"))
    }
}
