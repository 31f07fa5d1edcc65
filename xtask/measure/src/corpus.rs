//! The recordings of `llc` in `listings/corpus/dags`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, anyhow};
use isel_dag::Dag;
use isel_source::{SourceMap, Style};

use crate::backends::Backend;
use crate::tools::{Tools, project};

/// One folder of recordings, as `targets.json` describes it.
#[derive(serde::Deserialize)]
pub struct Target {
    #[serde(skip)]
    pub name: String,
    td: String,
    pub triple: String,
    pub mcpu: String,
    pub mattr: String,
    #[serde(default)]
    pub cflags: Vec<String>,
    pub programs: Vec<String>,
}

pub fn path(below: &str) -> PathBuf {
    project().join("listings/corpus/dags").join(below)
}

fn read(below: &str) -> Result<String> {
    std::fs::read_to_string(path(below))
        .with_context(|| format!("cannot read listings/corpus/dags/{below}"))
}

pub fn targets() -> Result<Vec<Target>> {
    let targets: BTreeMap<String, Target> = serde_json::from_str(&read("targets.json")?)?;
    Ok(targets.into_iter().map(|(name, target)| Target { name, ..target }).collect())
}

pub fn parse(name: &str, text: &str) -> Result<Vec<Dag>> {
    let mut map = SourceMap::new();
    let dump = map.add(name, text).and_then(|file| isel_dag::parse(&file));
    dump.map(|dump| dump.dags).map_err(|error| anyhow!("{}", error.render(&map, Style::Plain)))
}

impl Target {
    pub fn backend(&self) -> Backend<'_> {
        Backend(&self.td)
    }

    pub fn recording(&self, program: &str, extension: &str) -> Result<String> {
        read(&format!("{}/{program}.{extension}", self.name))
    }

    /// The recordings of all its programs as one text, so that the backend is loaded only once.
    pub fn all(&self, extension: &str) -> Result<String> {
        self.programs.iter().map(|program| Ok(self.recording(program, extension)? + "\n")).collect()
    }

    /// `isel select` on `dump`, with this target's flags.
    pub fn select(&self, tools: &Tools, dump: &str) -> Result<Command> {
        self.ask("select", tools, dump)
    }

    /// The same, for `select` or `why`.
    pub fn ask(&self, command: &str, tools: &Tools, dump: &str) -> Result<Command> {
        let backend =
            if isel_mir::is_mir(dump) { self.backend().for_gisel() } else { self.backend() };
        let path = tools.scratch("input.dag");
        std::fs::write(&path, dump)?;
        let mut isel = tools.isel(command);
        isel.args(tools.backend_args(backend)).arg(path);
        isel.args(["--mtriple", &self.triple, "--mcpu", &self.mcpu]);
        isel.args((!self.mattr.is_empty()).then(|| format!("--mattr={}", self.mattr)));
        Ok(isel)
    }
}
