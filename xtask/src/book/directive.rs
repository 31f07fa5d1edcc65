//! The words of a directive: `{{#listing invert :frag caption="A fragment"}}`.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail};

/// The words of a directive, or of one panel of a figure. It notes which of them were asked for,
/// so that a misspelt option is an error and is not ignored.
#[derive(Default)]
pub struct Words(Vec<Word>);

struct Word {
    key: Option<String>,
    value: String,
    used: AtomicBool,
}

pub struct Directive {
    pub kind: String,
    pub words: Words,
    /// Of a figure, the lines that are not options of the figure itself.
    pub panels: Vec<Words>,
    /// The spaces before it, which keep it inside a list item.
    pub indent: usize,
}

impl Directive {
    /// Reads the directive that `text` starts with, and says how long it is.
    pub fn parse(text: &str, indent: usize) -> Result<(Self, usize)> {
        let mut rest = &text["{{#".len()..];
        let mut lines = vec![Words::default()];
        loop {
            rest = rest.trim_start_matches([' ', '\t']);
            if let Some(after) = rest.strip_prefix("}}") {
                return Ok((Self::from_lines(lines, indent)?, text.len() - after.len()));
            } else if rest.is_empty() || rest.starts_with("\n\n") {
                bail!("this directive has no closing `}}}}`");
            } else if let Some(after) = rest.strip_prefix('\n') {
                lines.push(Words::default());
                rest = after;
            } else {
                let word = Word::parse(&mut rest)?;
                lines.last_mut().expect("there is always a line").0.push(word);
            }
        }
    }

    fn from_lines(lines: Vec<Words>, indent: usize) -> Result<Self> {
        let (mut words, mut panels) = (Words::default(), Vec::<Words>::new());
        for line in lines {
            let is_figure = words.0.first().is_some_and(|word| word.value == "figure");
            if is_figure && line.0.first().is_some_and(|word| word.key.is_none()) {
                panels.push(line);
            } else {
                panels.last_mut().unwrap_or(&mut words).0.extend(line.0);
            }
        }
        let kind = words.word(0, "a kind")?.to_owned();
        Ok(Self { kind, words, panels, indent })
    }

    /// The name of each listing that it shows something of.
    pub fn listings(&self) -> Vec<&str> {
        match self.kind.as_str() {
            "listing" | "snippet" | "output" | "llvm" | "exercise" => {
                self.words.get(1).into_iter().collect()
            }
            _ => self
                .panels
                .iter()
                .filter(|panel| !panel.is_arrow())
                .filter_map(|panel| panel.get(1))
                .collect(),
        }
    }
}

impl Word {
    fn parse(rest: &mut &str) -> Result<Self> {
        let key_length = rest.find(|c: char| !c.is_ascii_lowercase()).unwrap_or(0);
        let key = rest[key_length..].starts_with('=').then(|| rest[..key_length].to_owned());
        let text = &rest[key.as_ref().map_or(0, |key| key.len() + 1)..];
        let (value, after) = match text.chars().next() {
            Some(quote @ ('"' | '\'')) => {
                quoted(&text[1..], quote).context("a quote is not closed")?
            }
            _ => {
                let word = text.split([' ', '\t', '\n']).next().unwrap_or_default();
                let word = word.split("}}").next().unwrap_or_default();
                (word.to_owned(), &text[word.len()..])
            }
        };
        *rest = after;
        Ok(Self { key, value, used: AtomicBool::new(false) })
    }
}

/// The text up to the closing quote, on one line, and what follows that quote.
fn quoted(text: &str, quote: char) -> Option<(String, &str)> {
    let (end, _) = text.match_indices(quote).find(|&(at, _)| !text[..at].ends_with('\\'))?;
    let lines = text[..end].split('\n').enumerate();
    let lines: Vec<_> =
        lines.map(|(index, line)| if index == 0 { line } else { line.trim_start() }).collect();
    Some((lines.join(" ").replace(&format!("\\{quote}"), &quote.to_string()), &text[end + 1..]))
}

impl Words {
    fn plain(&self) -> impl Iterator<Item = &Word> {
        self.0.iter().filter(|word| word.key.is_none())
    }

    /// The word at `index`, not counting options. The kind is at 0.
    pub fn get(&self, index: usize) -> Option<&str> {
        self.plain().nth(index).map(Word::take)
    }

    pub fn word(&self, index: usize, what: &str) -> Result<&str> {
        self.get(index).with_context(|| format!("this needs {what}"))
    }

    /// Whether a word such as `types` follows the first three.
    pub fn flag(&self, name: &str) -> bool {
        self.plain().skip(3).find(|word| word.value == name).map(Word::take).is_some()
    }

    pub fn all(&self, key: &str) -> Vec<&str> {
        self.0.iter().filter(|word| word.key.as_deref() == Some(key)).map(Word::take).collect()
    }

    pub fn option(&self, key: &str) -> Option<&str> {
        self.all(key).pop()
    }

    pub fn required(&self, key: &str) -> Result<&str> {
        self.option(key)
            .filter(|value| !value.is_empty())
            .with_context(|| format!("this needs {key}=\"…\""))
    }

    /// The words of an option such as `mark="t4 t7"`.
    pub fn list(&self, key: &str) -> Vec<&str> {
        self.all(key).into_iter().flat_map(str::split_whitespace).collect()
    }

    pub fn number(&self, key: &str) -> Result<Option<usize>> {
        let number = |text: &str| text.parse().ok().filter(|&number| number > 0);
        self.option(key)
            .map(|text| number(text).with_context(|| format!("`{key}` counts from 1")))
            .transpose()
    }

    pub fn is_arrow(&self) -> bool {
        self.get(0) == Some("->")
    }

    /// Fails if any word was never asked for.
    pub fn finish(&self) -> Result<()> {
        match self.0.iter().find(|word| !word.used.load(Ordering::Relaxed)) {
            Some(word) => {
                bail!("`{}` means nothing here", word.key.as_ref().unwrap_or(&word.value))
            }
            None => Ok(()),
        }
    }
}

impl Word {
    fn take(&self) -> &str {
        self.used.store(true, Ordering::Relaxed);
        &self.value
    }
}
