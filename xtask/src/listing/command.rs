//! A command of a listing: how it is shown, and how it is run.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use isel::{Disk, Status};

use super::Listing;
use super::in_process::{self, Ran};
use crate::llvm::{self, Answer, Installed, Llvm, VERSIONS};
use crate::munch;

const LLVM_TOOLS: [&str; 4] = ["llvm-tblgen", "llc", "opt", "llvm-mc"];
const MUNCH: &str = "cargo xtask munch";

pub struct Command<'a> {
    listing: &'a Listing,
    /// `isel`, `cargo xtask munch`, or one of LLVM's tools without its version.
    pub program: &'a str,
    /// Which LLVM it needs, if any.
    pub version: Option<u32>,
    /// As they were written.
    pub arguments: &'a str,
    /// Whether messages go down the pipe too.
    pub merged: bool,
    /// What follows the first `|`.
    pub pipeline: Option<&'a str>,
}

impl<'a> Command<'a> {
    pub fn parse(listing: &'a Listing, line: &'a str) -> Result<Self> {
        if let Some(arguments) = line.strip_prefix(MUNCH).map(str::trim_start) {
            let (version, merged, pipeline) = (None, false, None);
            return Ok(Self { listing, program: MUNCH, version, arguments, merged, pipeline });
        }
        let (first, pipeline) = line.split_once(" | ").map_or((line, None), |(a, b)| (a, Some(b)));
        let (first, merged) =
            first.strip_suffix(" 2>&1").map_or((first, false), |rest| (rest, true));
        let (name, arguments) = first.split_once(' ').unwrap_or((first, ""));
        let versioned = name.rsplit_once('-').and_then(|(tool, n)| Some((tool, n.parse().ok()?)));
        let (program, version) = versioned.unwrap_or((name, VERSIONS[0]));
        if name == "isel" {
            ensure!(pipeline.is_none(), "`isel` takes no pipe: use its flags, or show an excerpt");
            // It is run here without a shell, but readers paste it into one.
            let mut unquoted = arguments.split(['\'', '"']).step_by(2);
            let is_safe =
                unquoted.all(|text| !text.contains(['*', '?', '[', '(', '<', '>', ';', '&']));
            ensure!(is_safe, "a shell would change `{arguments}`: put the argument in quotes");
        } else if !LLVM_TOOLS.contains(&program) {
            bail!("a run starts with isel, {MUNCH} or {}, not `{name}`", LLVM_TOOLS.join(", "));
        }
        let version = (name != "isel" || arguments.contains("$LLVM")).then_some(version);
        Ok(Self { listing, program, version, arguments, merged, pipeline })
    }

    /// The run that the listing's manifest calls `name`.
    pub fn named(listing: &'a Listing, name: &str) -> Result<Self> {
        let line = listing.manifest.run.get(name);
        Self::parse(
            listing,
            line.with_context(|| format!("listings/{} has no run `{name}`", listing.id))?,
        )
    }

    /// The files that it names, and all that they include.
    fn inputs(&self) -> BTreeMap<String, Option<String>> {
        let words = self.arguments.split([' ', '=', '<', '"', '\'']);
        let named = words.filter(|word| word.contains('.') && self.listing.read(word).is_ok());
        self.listing.with_includes(named.map(str::to_owned).collect())
    }

    /// The `-I` flags that it needs besides what was written.
    pub fn added_flags(&self) -> Vec<String> {
        if self.program == MUNCH {
            return Vec::new();
        }
        let inputs = self.inputs();
        let is_shared = |(name, text): (&String, &Option<_>)| {
            text.is_some() && !self.listing.folder.join(name).exists()
        };
        let mut flags =
            if inputs.iter().any(is_shared) { self.listing.include_flags() } else { Vec::new() };
        let needs_headers =
            self.arguments.contains("$LLVM") || inputs.keys().any(|name| name.starts_with("llvm/"));
        if self.program == "llvm-tblgen" && needs_headers {
            flags.extend(["-I".to_owned(), "$LLVM/include".to_owned()]);
        }
        flags
    }

    /// The arguments of an `isel` command, one by one.
    pub fn words(&self) -> Result<Vec<String>> {
        let words = shlex::split(self.arguments).context("a quote is not closed")?;
        Ok([words, self.added_flags()].concat())
    }

    /// What it prints, or `None` if it needs an LLVM that is not installed.
    pub fn run(&self, installed: &Installed) -> Result<Option<Answer>> {
        if self.program == MUNCH {
            let words = [MUNCH.to_owned()].into_iter().chain(self.words()?);
            let out = munch::printed(&clap::Parser::try_parse_from(words)?, &self.listing.folder)?;
            return Ok(Some(Answer { accepted: true, out, err: String::new() }));
        }
        let llvm = match self.version.map(|version| installed.get(version)) {
            Some(None) => return Ok(None),
            llvm => llvm.flatten(),
        };
        match llvm {
            Some(llvm) if self.program != "isel" => self.run_tool(llvm).map(Some),
            _ => self.run_isel(llvm).map(Some),
        }
    }

    fn run_isel(&self, headers: Option<&Llvm>) -> Result<Answer> {
        let prefix = headers.map(|llvm| llvm.prefix.to_string_lossy()).unwrap_or_default();
        let words: Vec<_> =
            self.words()?.iter().map(|word| word.replace("$LLVM", &prefix)).collect();
        let Ran { status, out, err } = in_process::run(&Disk::at(&self.listing.folder), &words);
        ensure!(status != Status::Usage, "isel refuses these arguments\n{err}");
        let tidy = |text: String| headers.map(|llvm| llvm.without_prefix(&text)).unwrap_or(text);
        Ok(Answer { accepted: status == Status::Done, out: tidy(out), err: tidy(err) })
    }

    pub fn run_tool(&self, llvm: &Llvm) -> Result<Answer> {
        let arguments = format!("{} {}", self.arguments, self.added_flags().join(" "));
        let mut answer = llvm.run(&self.listing.folder, self.program, &arguments, self.inputs())?;
        if self.merged {
            answer.out.insert_str(0, &std::mem::take(&mut answer.err));
        }
        if let Some(pipeline) = self.pipeline {
            answer.out = llvm::filter(&answer.out, pipeline, &self.listing.folder, llvm)?;
            ensure!(!answer.out.is_empty(), "nothing is left after `{pipeline}`\n{}", answer.err);
        }
        Ok(answer)
    }
}

/// Runs `isel COMMAND FILE FLAGS…` in the listing's folder.
pub fn isel(listing: &Listing, command: &str, file: &str, flags: &[&str]) -> Ran {
    let includes = listing.include_flags();
    let includes: Vec<_> = includes.iter().map(String::as_str).collect();
    in_process::run(&Disk::at(&listing.folder), &[&[command, file], flags, &includes].concat())
}
