//! Real LLVM: finding it, running it, and remembering what it said.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::LazyLock;

use anyhow::{Context, Result, bail};
use regex_lite::{Captures, Regex};
use serde::{Deserialize, Serialize};
use xtask_oracle::tools::variable;

use crate::files;

/// The versions that every listing goes through. The first is the one that the book describes.
pub const VERSIONS: [u32; 2] = [21, 22];
/// Those, and the older one that a run may name to show what has changed.
pub const KNOWN_VERSIONS: [u32; 3] = [21, 22, 19];

/// The installed versions.
#[derive(Default)]
pub struct Installed(BTreeMap<u32, Llvm>);

impl Installed {
    pub fn find(root: &Path) -> Result<Self> {
        let mut found = BTreeMap::new();
        for version in KNOWN_VERSIONS {
            let open = |tblgen: &Path| Llvm::open(tblgen, version, root);
            let llvm = match std::env::var_os(variable(version)) {
                Some(path) => Some(open(path.as_ref()).with_context(|| variable(version))?),
                None => on_path(version).iter().find_map(|path| open(path).ok()),
            };
            found.extend(llvm.map(|llvm| (version, llvm)));
        }
        Ok(Self(found))
    }

    pub fn get(&self, version: u32) -> Option<&Llvm> {
        self.0.get(&version)
    }

    /// The same installations, each [with short headers](Llvm::with_short_headers), if all can be.
    pub fn with_short_headers(&self) -> Result<Option<Self>> {
        let mut all = BTreeMap::new();
        for (&version, llvm) in &self.0 {
            let Some(short) = llvm.with_short_headers()? else { return Ok(None) };
            all.insert(version, short);
        }
        Ok((!all.is_empty()).then_some(Self(all)))
    }

    /// The variables that tell the crates' tests of the same installations.
    pub fn variables(&self) -> impl Iterator<Item = (String, PathBuf)> {
        self.0
            .iter()
            .map(|(&version, llvm)| (variable(version), llvm.prefix.join("bin/llvm-tblgen")))
    }
}

fn on_path(version: u32) -> Vec<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let names = [format!("llvm-tblgen-{version}"), "llvm-tblgen".to_owned()];
    let in_folder = |folder: PathBuf| names.clone().map(|name| folder.join(name));
    std::env::split_paths(&path).flat_map(in_folder).collect()
}

/// One installation.
#[derive(Clone)]
pub struct Llvm {
    /// The folder that holds `bin` and `include`.
    pub prefix: PathBuf,
    banner: String,
    cache: PathBuf,
    /// A folder of headers that `llvm-tblgen` is to find before its own.
    overlay: Option<PathBuf>,
}

/// What one of LLVM's tools printed, with nothing in it that depends on the machine.
#[derive(Serialize, Deserialize)]
pub struct Answer {
    pub accepted: bool,
    pub out: String,
    pub err: String,
}

impl Llvm {
    fn open(tblgen: &Path, version: u32, root: &Path) -> Result<Self> {
        let tblgen =
            tblgen.canonicalize().with_context(|| format!("cannot find {}", tblgen.display()))?;
        let banner = Command::new(&tblgen).arg("--version").output()?.stdout;
        let banner = String::from_utf8_lossy(&banner).into_owned();
        if !banner.contains(&format!("LLVM version {version}.")) {
            bail!("{} is not LLVM {version}", tblgen.display());
        }
        let prefix = tblgen.ancestors().nth(2).context("it is not in a `bin` folder")?.to_owned();
        if !prefix.join("include/llvm/Target/Target.td").exists() {
            bail!("{} has no include/llvm/Target/Target.td", prefix.display());
        }
        let cache = std::env::var_os("XTASK_LLVM_CACHE").unwrap_or("target/llvm-cache".into());
        Ok(Self { prefix, banner, cache: root.join(cache), overlay: None })
    }

    /// This LLVM, but blind to the intrinsics of its own backends. Through `Target.td`, those take
    /// most of the time that `llvm-tblgen` spends on a listing.
    fn with_short_headers(&self) -> Result<Option<Self>> {
        let Ok(text) = files::read(&self.prefix.join("include/llvm/IR/Intrinsics.td")) else {
            return Ok(None);
        };
        let included = text.lines().filter_map(|line| line.strip_prefix("include \""));
        let backends: Vec<_> = (included.filter_map(|rest| rest.strip_suffix('"')))
            .filter(|name| name.starts_with("llvm/IR/Intrinsics"))
            .collect();
        let Some(first) = backends.first() else { return Ok(None) };
        // The folder is named after what it holds, since its name is part of each answer's key.
        let with_overlay = |padding: u32| -> Result<Self> {
            let overlay = self.cache.join(format!("headers-{:016x}", hash((&backends, padding))));
            let records = format!("foreach _ = !range({padding}) in def;\n");
            for name in &backends {
                let (path, text) = (overlay.join(name), if name == first { &records } else { "" });
                // Another run may be reading it.
                if files::read(&path).ok().as_deref() != Some(text) {
                    files::write(&path, text)?;
                }
            }
            Ok(Self { overlay: Some(overlay), ..self.clone() })
        };
        // Messages name anonymous records by number, so empty ones stand in for those left out.
        // A loop takes one number even if it makes no record, so the count starts from one.
        let counts = with_overlay(1)?.anonymous_records()?.zip(self.anonymous_records()?);
        counts.map(|(short, whole)| with_overlay(1 + whole - short)).transpose()
    }

    /// How many anonymous records `Intrinsics.td` makes.
    fn anonymous_records(&self) -> Result<Option<u32>> {
        let arguments = "-null-backend -I \"$LLVM/include\" <<END\n\
                         include \"llvm/IR/Intrinsics.td\"\n\
                         class Next; dump !cast<string>(Next<>);\nEND";
        let said = self.run(&self.prefix, "llvm-tblgen", arguments, ())?.err;
        Ok(said.lines().find_map(|line| line.split_once("anonymous_")?.1.parse().ok()))
    }

    /// Runs `bin/TOOL ARGUMENTS` in `folder`. `inputs` stands for the files that it can read.
    pub fn run(
        &self,
        folder: &Path,
        tool: &str,
        arguments: &str,
        inputs: impl Hash,
    ) -> Result<Answer> {
        let overlay = self.overlay.as_ref().filter(|_| tool == "llvm-tblgen");
        let flag = if overlay.is_some() { " -I \"$OVERLAY\"" } else { "" };
        // Some mistakes in a pattern send llvm-tblgen round a loop for ever.
        let script = format!(
            "ulimit -c 0; ulimit -t 15; ulimit -v 2000000 2>/dev/null\n\
             exec \"$LLVM/bin/{tool}\"{flag} {arguments}"
        );
        let key = match overlay {
            Some(overlay) => hash((&self.banner, &script, inputs, overlay.file_name())),
            None => hash((&self.banner, &script, inputs)),
        };
        let cached = self.cache.join(format!("{key:016x}.json"));
        // A file that another run is still writing does not parse, and counts as absent.
        let known = files::read(&cached).ok().and_then(|text| serde_json::from_str(&text).ok());
        let raw = match known {
            Some(raw) => raw,
            None => {
                let raw = self.run_script(folder, &script)?;
                files::write(&cached, serde_json::to_string(&raw)?)?;
                raw
            }
        };
        Ok(Answer { err: with_stable_addresses(&without_stack_trace(&raw.err)), ..raw })
    }

    fn run_script(&self, folder: &Path, script: &str) -> Result<Answer> {
        let output = Command::new("sh")
            .args(["-c", script])
            .current_dir(folder)
            .env("LLVM", &self.prefix)
            .envs(self.overlay.iter().map(|overlay| ("OVERLAY", overlay)))
            .env("LLVM_DISABLE_SYMBOLIZATION", "1")
            .output()
            .context("cannot run sh")?;
        let text = |bytes: &[u8]| self.without_prefix(&String::from_utf8_lossy(bytes));
        let err = text(&output.stderr) + ending(output.status);
        Ok(Answer { accepted: output.status.success(), out: text(&output.stdout), err })
    }

    /// `text`, with no trace of where LLVM is installed.
    pub fn without_prefix(&self, text: &str) -> String {
        let prefix = self.prefix.display();
        text.replace(&format!("{prefix}/bin/"), "")
            .replace(&format!("{prefix}/include"), "$LLVM/include")
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// What a shell says of a program that a signal ended.
fn ending(status: ExitStatus) -> &'static str {
    #[cfg(unix)]
    match std::os::unix::process::ExitStatusExt::signal(&status) {
        None => {}
        Some(6) => return "Aborted\n",
        Some(11) => return "Segmentation fault\n",
        Some(9 | 24) => return "CPU time limit exceeded\n",
        Some(_) => return "Killed by a signal\n",
    }
    ""
}

fn without_stack_trace(text: &str) -> String {
    let mut in_trace = false;
    let kept = text.split_inclusive('\n').filter(|line| {
        let numbered =
            line.trim_start_matches([' ', '#']).starts_with(|c: char| c.is_ascii_digit());
        in_trace = line.starts_with("Stack dump") || in_trace && numbered;
        !in_trace
    });
    kept.collect()
}

/// Release builds name a node by its address, which changes with every run.
fn with_stable_addresses(text: &str) -> String {
    static ADDRESS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"0x[0-9a-f]{12}\b").unwrap());
    let mut seen = BTreeMap::new();
    let stable = ADDRESS.replace_all(text, |address: &Captures<'_>| {
        let next = 0x5555_5560_0000_u64 + 0x70 * seen.len() as u64;
        format!("{:#x}", seen.entry(address[0].to_owned()).or_insert(next))
    });
    stable.into_owned()
}

/// Passes `text` through a shell pipeline, such as `grep Src: | head -n 2`.
pub fn filter(text: &str, pipeline: &str, folder: &Path, llvm: &Llvm) -> Result<String> {
    let mut input = tempfile::tempfile()?;
    input.write_all(text.as_bytes())?;
    input.rewind()?;
    // A tool in the pipeline must be this LLVM's, whichever other one is installed.
    let inherited = std::env::var_os("PATH").unwrap_or_default();
    let folders = [llvm.prefix.join("bin")].into_iter().chain(std::env::split_paths(&inherited));
    let mut shell = Command::new("sh");
    shell.args(["-c", pipeline]).current_dir(folder).env("LLVM", &llvm.prefix);
    shell.env("PATH", std::env::join_paths(folders)?);
    let output = shell.stdin(input).output()?;
    if !output.stderr.is_empty() {
        bail!("`{pipeline}` failed\n{}", String::from_utf8_lossy(&output.stderr));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_reads_the_same_on_every_run() {
        let crash = "0x56aa00000010: i32 = add 0x56aa00000f00, 0x56aa00000010\nStack dump:\n\
                     0.\tProgram arguments: llc\n #1 0x0000 main\nAborted\n";
        assert_eq!(
            with_stable_addresses(&without_stack_trace(crash)),
            "0x555555600000: i32 = add 0x555555600070, 0x555555600000\nAborted\n"
        );
    }
}
