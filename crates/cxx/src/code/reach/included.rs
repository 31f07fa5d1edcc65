//! Files that are pasted in by `#include`, such as a `.def` or an `.inc`.
//!
//! What such a *fragment* means depends on where it lands and on the macros around it. So all of it
//! counts for any code that sees it.

use std::path::{Path, PathBuf};

use isel_source::{SourceMap, Sources, without_dots};
use rustc_hash::FxHashSet;

use super::{Code, Definition, Item, Reach, User, tokens};
use crate::code::preprocess::{Preprocessed, included_path};
use crate::code::{File, has_extension};
use crate::limits;
use crate::syntax::lexer::Lexer;

/// What the first line of a file says if `llvm-tblgen` wrote it.
const GENERATED: &str = "TableGen'erated";

impl Code {
    /// As [`read`](Self::read), with every other file that those include from beside themselves or
    /// from `folders`. This is for [`Reach`]: an interpreter would read them out of their place.
    pub fn read_with_includes(
        sources: &dyn Sources,
        folders: &[PathBuf],
        map: &mut SourceMap,
    ) -> Code {
        let mut code = Self::gather(sources, folders, map);
        let mut seen: FxHashSet<_> =
            code.files.iter().map(|it| without_dots(it.source.path())).collect();
        let (mut next, most) = (0, code.files.len() + limits::FILES);
        while let Some(file) = code.files.get(next) {
            let (source, folder) = (file.source.clone(), file.folder);
            let mut lexer = Lexer::new(source.text());
            let lines = std::iter::from_fn(|| lexer.next_directive());
            for written in lines.filter_map(|(_, line)| included_path(line)) {
                let places =
                    source.path().parent().into_iter().chain(folders.iter().map(|it| &**it));
                let paths = places.map(|it| without_dots(&it.join(written)));
                let mut new = paths.take_while(|it| !seen.contains(it));
                let Some((text, path)) = new.find_map(|it| Some((sources.read(&it).ok()?, it)))
                else {
                    continue;
                };
                seen.insert(path.clone());
                if text.lines().next().is_some_and(|it| it.contains(GENERATED)) {
                    continue;
                }
                match map.add(path, &text) {
                    Ok(source) if code.files.len() < most => {
                        code.files.push(File { source, folder, read: Preprocessed::default() });
                    }
                    _ => code.unread += 1,
                }
            }
            next += 1;
        }
        code.indexed()
    }
}

impl<'c> Reach<'c> {
    pub(super) fn is_fragment(&self, file: usize) -> bool {
        file != 0 && !has_extension(self.code.path(file), &["cpp", "h"])
    }

    fn includers(&self, file: usize) -> impl Iterator<Item = usize> {
        let files = (1..).zip(&self.code.files);
        files.filter(move |(_, it)| it.read.includes.contains(&(file - 1))).map(|(at, _)| at)
    }

    /// `file`, and if it is a fragment, the files that it lands in.
    pub(super) fn with_includers(&self, file: usize) -> Vec<usize> {
        let (mut files, mut next) = (vec![file], 0);
        while let Some(&file) = files.get(next) {
            if self.is_fragment(file) {
                let new: Vec<_> = self.includers(file).filter(|it| !files.contains(it)).collect();
                files.extend(new);
            }
            next += 1;
        }
        files
    }

    /// The files that an `#include` in the middle of a definition brings, headers too.
    pub(super) fn included_in(&self, words: &[&str], file: usize) -> Vec<Item<'c>> {
        let names = words.windows(3).filter(|it| it[..2] == ["#", "include"]);
        let names = names.map(|it| Path::new(it[2].trim_matches('"')).file_name());
        let included = self.code.file(file).map_or(&[][..], |it| &it.read.includes);
        let named = |name| {
            included
                .iter()
                .map(|it| it + 1)
                .filter(move |&it| self.code.path(it).file_name() == name)
        };
        names.flat_map(named).map(Item::File).collect()
    }

    /// Its directives count too, since the macros that it tests are those of the including file.
    pub(super) fn read_file(&self, file: usize) -> (Definition, Vec<Item<'c>>) {
        let source = &self.code.files[file - 1].source;
        let words = tokens(source.text());
        let classes: Vec<_> = self.bases.keys().copied().collect();
        let files: Vec<_> = self.includers(file).flat_map(|it| self.seen_from(it)).collect();
        let mut next =
            self.used_by(&words, User { classes: &classes, files: &files, is_body: true });
        next.extend(self.included_in(&words, file));
        let name = source.path().file_name().unwrap_or_default().display().to_string();
        (
            Definition { name, text: words.join(" "), span: source.span(0, source.text().len()) },
            next,
        )
    }
}
