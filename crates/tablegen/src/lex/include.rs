//! Finding the file that an `include` names.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use isel_source::{SourceFile, Span};

use super::{Frame, Lexer};
use crate::eval::Evaluator;
use crate::fault::{Fault, Outcome};
use crate::{codes, limits};

/// The folder that embedded files seem to be in.
pub const EMBEDDED_FOLDER: &str = "<prelude>";

impl<'a> Lexer<'a> {
    pub fn open_main(&mut self, path: &Path, evaluator: &mut Evaluator<'a>) -> Outcome {
        let file = self.read(path, evaluator)?.ok_or_else(|| {
            Fault::new(codes::MISSING_FILE, format!("there is no file `{}`", path.display()))
        })?;
        self.enter(file, Span::NONE)
    }

    /// Obeys `include "name"`, which is at `span`.
    pub(super) fn include(
        &mut self,
        name: &str,
        span: Span,
        evaluator: &mut Evaluator<'a>,
    ) -> Outcome {
        self.includes += 1;
        if self.includes > limits::INCLUDES {
            return Err(Fault::limit("the input", limits::INCLUDES, "`include` lines"));
        }
        if self.frames.len() > limits::INCLUDE_DEPTH {
            return Err(Fault::limit("the nesting of includes", limits::INCLUDE_DEPTH, "files"));
        }
        for folder in self.folders() {
            if let Some(file) = self.read(&folder.join(name), evaluator)? {
                return self.enter(file, span);
            }
        }
        let Some((_, text)) = self.loader.embedded.iter().find(|(path, _)| *path == name) else {
            return Err(self.not_found(name, evaluator));
        };
        evaluator.advice.embedded_note = Some(self.loader.embedded_note);
        let path = Path::new(EMBEDDED_FOLDER).join(name);
        let file = match self.read_again(&path)? {
            Some(file) => file,
            None => self.add(&path, path.clone(), text, evaluator)?,
        };
        self.enter(file, span)
    }

    /// LLVM searches the first two kinds. The rest spare the user an `-I` for a backend's folder.
    fn folders(&self) -> Vec<PathBuf> {
        let neighbours = [self.frames.last(), self.frames.first()].into_iter().flatten();
        let beside = neighbours.filter_map(|frame| frame.file.path().parent());
        let given = self.loader.include_dirs.iter().map(PathBuf::as_path);
        let all = [Path::new("")].into_iter().chain(given).chain(beside);
        all.filter(|folder| !folder.starts_with(EMBEDDED_FOLDER)).map(Path::to_path_buf).collect()
    }

    fn read(
        &mut self,
        path: &Path,
        evaluator: &mut Evaluator<'a>,
    ) -> Outcome<Option<Arc<SourceFile>>> {
        let identity = self.loader.sources.absolute(path);
        if let Some(file) = self.read_again(&identity)? {
            return Ok(Some(file));
        }
        match self.loader.sources.read(path) {
            Ok(text) => self.add(path, identity, &text, evaluator).map(Some),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(None)
            }
            Err(error) => {
                let message = format!("cannot read `{}`: {error}", path.display());
                Err(Fault::new(codes::MISSING_FILE, message))
            }
        }
    }

    fn read_again(&mut self, identity: &Path) -> Outcome<Option<Arc<SourceFile>>> {
        let Some(file) = self.files.get(identity) else { return Ok(None) };
        self.reincluded_bytes += file.text().len();
        if self.reincluded_bytes > limits::REINCLUDED_BYTES {
            return Err(Fault::limit(
                "text that is included again",
                limits::REINCLUDED_BYTES,
                "bytes",
            ));
        }
        Ok(Some(Arc::clone(file)))
    }

    fn add(
        &mut self,
        path: &Path,
        identity: PathBuf,
        text: &str,
        evaluator: &mut Evaluator<'a>,
    ) -> Outcome<Arc<SourceFile>> {
        let file = self.map.add(path, text)?;
        evaluator.budget.source_bytes += text.len() as u64;
        self.files.insert(identity, Arc::clone(&file));
        Ok(file)
    }

    fn enter(&mut self, file: Arc<SourceFile>, included_at: Span) -> Outcome {
        // With no macro defined since it was last entered, a file is bound to do the same again.
        let macros = self.macros.len();
        let repeats = |frame: &Frame| Arc::ptr_eq(&frame.file, &file) && frame.macros == macros;
        if let Some(first) = self.frames.iter().position(repeats) {
            let message = format!("`{}` includes itself", file.path().display());
            let fault = Fault::new(codes::INCLUDE_CYCLE, message)
                .help("remove one `include`, or guard the file with `#ifndef` and `#define`");
            let way = self.frames[first + 1..].iter();
            return Err(
                way.fold(fault, |fault, frame| fault.also(frame.included_at, "by way of this"))
            );
        }
        self.frames.push(Frame { file, at: 0, conditions: vec![], included_at, macros });
        Ok(())
    }

    fn not_found(&self, name: &str, evaluator: &Evaluator<'a>) -> Fault {
        let fault = Fault::new(codes::MISSING_FILE, format!("cannot find `{name}`"));
        let top = |path: &str| path.split_once('/').map(|(top, _)| top.to_owned());
        let is_akin = self.loader.embedded.iter().any(|(path, _)| top(path) == top(name));
        if evaluator.advice.embedded_note.is_some() || is_akin {
            fault.note(self.loader.embedded_note)
        } else {
            fault
        }
        .help("name the folder that holds it with `-I DIR`")
    }
}
