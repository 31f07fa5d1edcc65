//! What a directive shows, before it is given a frame: a file or a command, and some lines.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use isel_html::Language;

use super::directive::{Directive, Words};
use super::excerpt::{LinePlaces, anchored, anchored_places, narrowed};
use crate::files;
use crate::listing::Listing;
use crate::listing::check::message_file;
use crate::listing::command::Command;
use crate::listing::oracle::Subject;
use crate::llvm::VERSIONS;
use crate::project::Project;

pub struct Shown<'a> {
    pub listing: Option<&'a Listing>,
    pub origin: Origin,
    pub language: Language,
    pub text: String,
    /// Where each line of `text` is in its file. An output has none.
    pub places: LinePlaces,
    /// Whether the directive says `whole`, so that no line of a dump is folded.
    pub whole: bool,
}

pub enum Origin {
    File(String),
    Command {
        /// The program and the arguments that were written.
        written: String,
        /// The `-I` flags that the harness adds.
        added: String,
        /// Any redirection and pipe.
        tail: String,
        /// Which LLVM, if it is one of LLVM's tools.
        version: Option<u32>,
    },
}

impl<'a> Shown<'a> {
    pub fn of_directive(
        project: &'a Project,
        page: &str,
        Directive { kind, words, .. }: &Directive,
    ) -> Result<Self> {
        let listing = || project.listing(page, words.word(1, "the name of a listing")?);
        let mut whole = words.flag("whole");
        let mut shown = match kind.as_str() {
            "listing" | "snippet" => {
                // With no file named, the word stands where the file would.
                let mut part = words.get(2);
                whole |= part.take_if(|part| *part == "whole").is_some();
                Self::file(listing()?, part.unwrap_or_default())?
            }
            "output" => Self::output(listing()?, words.word(2, "the name of a run")?)?,
            "llvm" => Self::message(listing()?, version(words)?)?,
            "source" => Self::source(&project.root, words.word(1, "a file and an anchor")?)?,
            _ => bail!("unknown directive `{kind}`: docs/writing.md lists them"),
        };
        Ok(Self { text: narrowed(&shown.text, &mut shown.places, words)?, whole, ..shown })
    }

    /// `part` is `FILE:ANCHOR`, and either half may be missing.
    pub fn file(listing: &'a Listing, part: &str) -> Result<Self> {
        let (file, anchor) = part.split_once(':').unwrap_or((part, ""));
        let file = if file.is_empty() { listing.main()? } else { file.to_owned() };
        let text = listing.read(&file)?;
        Ok(Self {
            listing: Some(listing),
            language: Language::of_file(&file),
            origin: Origin::File(file),
            text: anchored(&text, anchor)?,
            places: anchored_places(&text, anchor)?,
            whole: false,
        })
    }

    fn source(root: &Path, part: &str) -> Result<Self> {
        let (file, anchor) = part.split_once(':').unwrap_or((part, ""));
        let is_tested = ["crates/", "xtask/", "toy/"].iter().any(|folder| file.starts_with(folder));
        ensure!(
            is_tested,
            "`source` shows files under crates/, xtask/ or toy/; for anything else, make a listing"
        );
        let text = files::read(&root.join(file))?;
        Ok(Self {
            listing: None,
            language: Language::of_file(file),
            origin: Origin::File(file.to_owned()),
            text: anchored(&text, anchor)?,
            places: anchored_places(&text, anchor)?,
            whole: false,
        })
    }

    pub fn output(listing: &'a Listing, run: &str) -> Result<Self> {
        let command = Command::named(listing, run)?;
        let text = files::read(&listing.folder.join(format!("{run}.out")));
        Ok(Self::printed(
            listing,
            &command,
            text.context("`cargo xtask bless` has not stored this output")?,
        ))
    }

    pub fn message(listing: &'a Listing, version: u32) -> Result<Self> {
        let line = Subject::new(listing, &listing.main()?).llvm_command(version);
        let text = files::read(&listing.folder.join(message_file(version))).ok();
        let text = text.with_context(|| {
            format!("no message of LLVM {version} is stored: does it reject this listing?")
        })?;
        Ok(Self {
            language: Language::Dump,
            ..Self::printed(listing, &Command::parse(listing, &line)?, text)
        })
    }

    fn printed(listing: &'a Listing, command: &Command<'_>, text: String) -> Self {
        let language = Language::of_output(command.program, command.arguments);
        let redirection = if command.merged { " 2>&1" } else { "" };
        let origin = Origin::Command {
            written: format!("{} {}", command.program, command.arguments),
            added: command.added_flags().iter().map(|flag| format!(" {flag}")).collect(),
            tail: format!(
                "{redirection}{}",
                command.pipeline.map(|pipe| format!(" | {pipe}")).unwrap_or_default()
            ),
            version: command.version.filter(|_| command.program != "isel"),
        };
        Self { listing: Some(listing), origin, language, text, places: Vec::new(), whole: false }
    }
}

fn version(words: &Words) -> Result<u32> {
    words
        .option("version")
        .map_or(Ok(VERSIONS[0]), |text| text.parse().context("`version` is a number"))
}
