//! From files to one stream of tokens, with includes and preprocessor lines obeyed.
//!
//! LLVM's counterpart is `TGLexer`.

mod directives;
mod include;
#[cfg(not(target_family = "wasm"))]
mod place;
mod scan;
mod token;

use std::path::PathBuf;
use std::sync::Arc;

use isel_source::{SourceFile, SourceMap, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::eval::Evaluator;
use crate::fault::{Fault, Outcome};
use crate::{Loader, codes};
use directives::{Condition, Preprocessor, directive_at, is_macro_name};
#[cfg(not(target_family = "wasm"))]
pub use include::EMBEDDED_FOLDER;
#[cfg(not(target_family = "wasm"))]
pub(crate) use place::Place;
use scan::Scanner;
pub(crate) use token::{Keyword, Kind, Token};

/// A file that is being read.
#[derive(Clone)]
struct Frame {
    file: Arc<SourceFile>,
    at: usize,
    conditions: Vec<Condition>,
    included_at: Span,
    /// How many macros were defined when it was entered.
    macros: usize,
}

pub(crate) struct Lexer<'a> {
    pub loader: &'a Loader<'a>,
    pub map: &'a mut SourceMap,
    frames: Vec<Frame>,
    /// The files read so far, by absolute path.
    files: FxHashMap<PathBuf, Arc<SourceFile>>,
    macros: FxHashSet<String>,
    includes: usize,
    reincluded_bytes: usize,
    /// Set if the bookmarked file was entered on the way to the latest token.
    #[cfg(not(target_family = "wasm"))]
    pub before_bookmark: Option<Place>,
}

impl<'a> Lexer<'a> {
    pub fn new(loader: &'a Loader<'a>, map: &'a mut SourceMap) -> Outcome<Self> {
        if let Some(name) = loader.defines.iter().find(|name| !is_macro_name(name)) {
            let fault = Fault::new(codes::SYNTAX, format!("`-D {name}` does not name a macro"));
            return Err(fault.help("a macro has no value, and its name is letters, digits and `_`"));
        }
        let (macros, files) = (loader.defines.iter().cloned().collect(), FxHashMap::default());
        Ok(Self {
            loader,
            map,
            frames: vec![],
            files,
            macros,
            includes: 0,
            reincluded_bytes: 0,
            #[cfg(not(target_family = "wasm"))]
            before_bookmark: None,
        })
    }

    /// The next token. After an error that would make nonsense of the rest, that is the end.
    pub fn next(&mut self, evaluator: &mut Evaluator<'a>) -> Token {
        #[cfg(not(target_family = "wasm"))]
        {
            self.before_bookmark = None;
        }
        if !evaluator.report.is_stopped() {
            match self.next_past_includes(evaluator) {
                Ok(token) => return token,
                Err(fault) => evaluator.report.add(fault),
            }
            evaluator.report.stop();
        }
        Token { kind: Kind::End, span: Span::NONE }
    }

    fn next_past_includes(&mut self, evaluator: &mut Evaluator<'a>) -> Outcome<Token> {
        loop {
            let token = self.next_in_file(evaluator)?;
            match token.kind {
                Kind::End if self.frames.len() > 1 => drop(self.frames.pop()),
                Kind::Keyword(Keyword::Include) => {
                    let Token { kind, span } = self.next_in_file(evaluator)?;
                    let name = match kind {
                        Kind::String(name) => evaluator.store.strings.text(name).to_owned(),
                        Kind::Invalid => return Err(Fault::REPORTED),
                        _ => {
                            let message = "a file name in double quotes must follow `include`";
                            return Err(Fault::new(codes::SYNTAX, message).at(span, ""));
                        }
                    };
                    #[cfg(not(target_family = "wasm"))]
                    let before = self.place_before(token.span);
                    self.include(&name, span, evaluator).map_err(|fault| fault.at(span, ""))?;
                    #[cfg(not(target_family = "wasm"))]
                    self.keep_if_bookmarked(before);
                }
                _ => return Ok(token),
            }
        }
    }

    fn next_in_file(&mut self, evaluator: &mut Evaluator<'a>) -> Outcome<Token> {
        let frame = self.frames.last_mut().expect("the main file stays open");
        let mut scanner = Scanner::new(&frame.file, frame.at);
        let (macros, conditions) = (&mut self.macros, &mut frame.conditions);
        let mut preprocessor = Preprocessor { macros, conditions, report: &mut evaluator.report };
        let mut starts_line = frame.at == 0;
        loop {
            scanner.skip_blanks()?;
            match scanner.peek(0) {
                b'\n' if scanner.rest().is_empty() => {
                    let span = scanner.since(scanner.at);
                    frame.at = scanner.at;
                    return preprocessor.finish(span).map(|()| Token { kind: Kind::End, span });
                }
                b'\n' => (scanner.at, starts_line) = (scanner.at + 1, true),
                b'#' if starts_line && let Some(directive) = directive_at(&scanner) => {
                    preprocessor.obey(directive, &mut scanner)?;
                }
                _ => break,
            }
        }
        let start = scanner.at;
        let kind = scanner.token(&mut evaluator.store.strings).unwrap_or_else(|fault| {
            evaluator.report.add(fault);
            Kind::Invalid
        });
        frame.at = scanner.at;
        Ok(Token { kind, span: scanner.since(start) })
    }
}
