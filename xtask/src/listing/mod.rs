//! A listing: a folder of files, and a manifest that says what must be true of them.

pub mod answer;
pub mod check;
pub mod command;
pub mod in_process;
pub mod manifest;
mod mutants;
pub mod oracle;
pub mod recording;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::files;
use crate::llvm::VERSIONS;
use manifest::{Chapter, Manifest};

pub struct Listing {
    /// `CHAPTER/NAME`.
    pub id: String,
    pub folder: PathBuf,
    pub manifest: Manifest,
    /// The folders under `listings/` that its commands are given with `-I`.
    pub include: Vec<String>,
}

impl Listing {
    pub fn load(root: &Path, id: &str) -> Result<Self> {
        ensure!(id.split('/').count() == 2, "a listing's folder is listings/CHAPTER/NAME");
        let folder = root.join("listings").join(id);
        let manifest: Manifest = toml::from_str(&files::read(&folder.join("listing.toml"))?)?;
        let chapter = folder.with_file_name("chapter.toml");
        let include = match &manifest.include {
            Some(folders) => folders.clone(),
            None if chapter.exists() => {
                toml::from_str::<Chapter>(&files::read(&chapter)?)
                    .context("in chapter.toml")?
                    .include
            }
            None => Vec::new(),
        };
        for name in &include {
            ensure!(
                root.join("listings").join(name).is_dir(),
                "there is no folder listings/{name} to include"
            );
        }
        for key in manifest.differs.keys() {
            let known = key == "all" || VERSIONS.iter().any(|version| *key == version.to_string());
            ensure!(known, "`{key}` in [differs] is not `all` or one of {VERSIONS:?}");
        }
        Ok(Self { id: id.to_owned(), folder, manifest, include })
    }

    /// The part of its id after the chapter.
    pub fn name(&self) -> &str {
        self.id.rsplit('/').next().unwrap_or_default()
    }

    /// One of its files, from the root of the checkout.
    pub fn path(&self, file: &str) -> String {
        format!("listings/{}/{file}", self.id)
    }

    /// The included folders, as seen from the listing's own.
    pub fn include_dirs(&self) -> impl Iterator<Item = String> {
        self.include.iter().map(|name| format!("../../{name}"))
    }

    /// `-I DIR` for each included folder.
    pub fn include_flags(&self) -> Vec<String> {
        self.include_dirs().flat_map(|folder| ["-I".to_owned(), folder]).collect()
    }

    /// A file of the listing, or else of a folder that it includes.
    pub fn read(&self, file: &str) -> Result<String> {
        let folders = std::iter::once(String::new()).chain(self.include_dirs());
        let mut paths = folders.map(|folder| self.folder.join(folder).join(file));
        let path = paths.find(|path| path.is_file());
        files::read(&path.with_context(|| format!("listings/{} has no file `{file}`", self.id))?)
    }

    /// Its own files, but for the manifest and the stored outputs.
    pub fn own_files(&self) -> Vec<String> {
        inputs_in(&self.folder)
    }

    /// The text of each file that its commands can read, by the name that they would use.
    pub fn inputs(&self) -> Result<BTreeMap<String, String>> {
        let included = self.include_dirs().flat_map(|folder| inputs_in(&self.folder.join(folder)));
        let names = self.own_files().into_iter().chain(included);
        names.map(|name| self.read(&name).map(|text| (name, text))).collect()
    }

    /// The TableGen files that no neighbour includes.
    pub fn roots(&self) -> Vec<String> {
        let tds: Vec<_> =
            self.own_files().into_iter().filter(|file| file.ends_with(".td")).collect();
        let texts: Vec<_> = tds.iter().filter_map(|file| self.read(file).ok()).collect();
        let included: Vec<_> = texts.iter().flat_map(|text| includes(text)).collect();
        let is_root = |file: &String| !included.contains(file);
        tds.into_iter().filter(is_root).collect()
    }

    /// `files`, and all that they include, each with its text. LLVM's own headers have none here.
    pub fn with_includes(&self, mut files: Vec<String>) -> BTreeMap<String, Option<String>> {
        let mut found = BTreeMap::new();
        while let Some(name) = files.pop() {
            if let Entry::Vacant(entry) = found.entry(name) {
                let text = self.read(entry.key()).ok();
                files.extend(text.iter().flat_map(|text| includes(text)));
                entry.insert(text);
            }
        }
        found
    }

    /// The files of its included folders that it puts to the test, from `listings/`. TableGen counts
    /// only if it is really included; any other file may be read by a command.
    pub fn shared_files(&self) -> Vec<String> {
        let reached = self.with_includes(self.roots());
        let is_named = |name: &str| self.manifest.run.values().any(|line| line.contains(name));
        let in_folder = |(folder, path): (&String, String)| {
            let names = inputs_in(&self.folder.join(path)).into_iter();
            let used = names.filter(|name| {
                !name.ends_with(".td") || reached.contains_key(name) || is_named(name)
            });
            used.map(|name| format!("{folder}/{name}")).collect::<Vec<_>>()
        };
        self.include.iter().zip(self.include_dirs()).flat_map(in_folder).collect()
    }

    /// The file that a directive means when it names none.
    pub fn main(&self) -> Result<String> {
        let files = self.own_files();
        let only = |test: &dyn Fn(&str) -> bool| {
            let found: Vec<_> = files.iter().filter(|file| test(file)).collect();
            (found.len() == 1).then(|| found[0].clone())
        };
        (self.manifest.main.clone())
            .or_else(|| only(&|file| file.strip_suffix(".td") == Some(self.name())))
            .or_else(|| only(&|file| file.ends_with(".td") && file.matches('.').count() == 1))
            .or_else(|| only(&|_| true))
            .with_context(|| {
                format!("listings/{} has no one main file: name it with `main`", self.id)
            })
    }

    /// How that version of LLVM is declared to differ from `isel`.
    pub fn difference(&self, version: u32) -> Option<&String> {
        let differs = &self.manifest.differs;
        differs.get(&version.to_string()).or(differs.get("all"))
    }
}

fn inputs_in(folder: &Path) -> Vec<String> {
    let is_input = |file: &String| file != "listing.toml" && !file.ends_with(".out");
    files::below(folder).into_iter().filter(is_input).collect()
}

/// The files that a TableGen text includes, or that hold a Rust text's modules.
fn includes(text: &str) -> impl Iterator<Item = String> {
    text.lines().filter_map(|line| match line.trim_start().strip_prefix("include") {
        Some(rest) => rest.split('"').nth(1).map(str::to_owned),
        None => Some(format!("{}.rs", line.strip_prefix("mod ")?.strip_suffix(';')?)),
    })
}
