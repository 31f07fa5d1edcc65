//! Cuts a recording of `llc` out of `listings/corpus/dags`, and finds the C that it came from.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::files;

/// A file of the corpus, and the functions or blocks to take from it.
pub struct Cut<'a> {
    file: &'a str,
    names: Vec<&'a str>,
}

impl<'a> Cut<'a> {
    /// Reads `riscv32/control.dag gcd sum:for.body`.
    pub fn new(text: &'a str) -> Self {
        let mut words = text.split_whitespace();
        Self { file: words.next().unwrap_or_default(), names: words.collect() }
    }

    /// The folder in the corpus, which is named after the target.
    pub fn target(&self) -> &str {
        self.file.split('/').next().unwrap_or_default()
    }

    pub fn text(&self, root: &Path) -> Result<String> {
        let whole = files::read(&root.join("listings/corpus/dags").join(self.file))?;
        if self.names.is_empty() {
            return Ok(whole);
        }
        let mut text = String::new();
        for name in &self.names {
            let blocks = blocks_named(&whole, name);
            ensure!(
                !blocks.is_empty(),
                "listings/corpus/dags/{} has no function or block `{name}`",
                self.file
            );
            text = text + blocks.trim_end() + "\n\n";
        }
        text.pop();
        Ok(text)
    }

    /// The C of the functions. Empty if the whole file is taken.
    pub fn source(&self, root: &Path) -> Result<String> {
        let mut functions: Vec<_> =
            self.names.iter().filter_map(|name| name.split(':').next()).collect();
        functions.dedup();
        let program = Path::new(self.file).with_extension("c");
        let program =
            root.join("listings/corpus/dags/src").join(program.file_name().unwrap_or_default());
        let definitions = functions.iter().map(|name| {
            definition(&files::read(&program)?, name)
                .with_context(|| format!("no C function `{name}`"))
        });
        definitions.collect()
    }
}

/// The lines under each heading that names the function or block.
fn blocks_named(dump: &str, name: &str) -> String {
    let mut inside = false;
    let lines = dump.split_inclusive('\n').filter(|line| {
        if let Some(function) = line.strip_prefix("=== ") {
            inside = function.trim_end() == name;
        } else if line.contains(" selection DAG: ") {
            let block = line.split('\'').nth(1).unwrap_or_default();
            inside = block == name || block.split(':').next() == Some(name);
        }
        inside
    });
    lines.collect()
}

fn definition(program: &str, name: &str) -> Option<String> {
    let starts = |line: &str| {
        let head = line.split('(').next().unwrap_or_default();
        !line.starts_with(' ') && line.contains('{') && head.rsplit([' ', '*']).next() == Some(name)
    };
    let (mut text, mut open) = (String::new(), 0);
    for line in program.split_inclusive('\n').skip_while(|line| !starts(line)) {
        text += line;
        open = open + line.matches('{').count() - line.matches('}').count();
        if open == 0 {
            return Some(text);
        }
    }
    None
}
