//! Reads the comments back, quoted or wrapped as they may be.

use isel_cxx::FunctionFacts;
use isel_dag::StackSlot;
use isel_dag::codes::DUMP_SYNTAX;
use isel_source::{Diagnostic, SourceFile, Span};

use super::module::Module;
use super::{Changes, CompiledBlock, CompiledFunction, Selector};

/// The groups of comments in a dump, each with the place of its first line, in order.
#[derive(Default)]
pub(crate) struct Recording {
    pub functions: Vec<(Span, CompiledFunction)>,
    blocks: Vec<(Span, CompiledBlock)>,
}

/// One comment, without its `;`.
struct Comment {
    text: String,
    span: Span,
}

/// Attributes as IR writes them, such as `nounwind memory(argmem: read) "tune-cpu"="generic"`.
pub fn attributes(mut text: &str) -> Vec<(String, String)> {
    let mut all = Vec::new();
    while !text.trim_start().is_empty() {
        text = text.trim_start();
        let (mut depth, mut is_quoted) = (0, false);
        let end = text.find(|c: char| {
            is_quoted ^= c == '"';
            depth += i32::from(c == '(' && !is_quoted) - i32::from(c == ')' && !is_quoted);
            c.is_whitespace() && depth <= 0 && !is_quoted
        });
        let word;
        (word, text) = text.split_at(end.unwrap_or(text.len()));
        let (name, value) = match word.starts_with('"') {
            true => word.split_once("\"=\"").unwrap_or((word, "")),
            false if let Some(range) = word.strip_prefix("vscale_range(") => {
                ("vscale_range", range.trim_end_matches(')'))
            }
            false => (word.split(['(', '=']).next().unwrap_or(word), ""),
        };
        all.push((name.trim_matches('"').to_owned(), value.trim_matches('"').to_owned()));
    }
    all
}

/// A group runs to the next empty line, so a line within it that is no comment has been wrapped.
fn groups(file: &SourceFile) -> Vec<Vec<Comment>> {
    let (mut groups, mut is_open, mut start) = (Vec::<Vec<Comment>>::new(), false, 0);
    for raw in file.text().split_inclusive('\n') {
        let span = file.span(start, start + raw.trim_end().len());
        start += raw.len();
        let line = raw.trim_start_matches(['>', ' ', '\t']).trim_end();
        let comment =
            line.strip_prefix(';').map(|it| Comment { text: it.trim_start().into(), span });
        if comment.as_ref().is_some_and(|it| it.text.starts_with("compiler: ")) {
            groups.push(Vec::new());
            is_open = true;
        }
        let starts_code =
            ["selection DAG:", "# Machine code", "```"].iter().any(|it| line.contains(it));
        is_open &= !line.is_empty() && (comment.is_some() || !starts_code);
        match (groups.last_mut().filter(|_| is_open), comment) {
            (Some(group), Some(comment)) => group.push(comment),
            (Some(group), None) => {
                group.last_mut().expect("it has a head").text += &format!(" {line}")
            }
            (None, _) => {}
        }
    }
    groups
}

fn changes<'w>(mut words: impl Iterator<Item = &'w str>) -> Option<Changes> {
    let mut all = Changes::new();
    while let Some(count) = words.next() {
        all.insert(words.next()?.to_owned(), count.parse::<i32>().ok()?.clamp(-1 << 24, 1 << 24));
    }
    Some(all)
}

/// `None` if the value does not suit the key.
fn of_function(function: &mut CompiledFunction, key: &str, value: &str) -> Option<()> {
    let chosen = (value != "default").then(|| value.to_owned());
    let mut words = value.split_whitespace();
    let mut fact = |set: &dyn Fn(&mut FunctionFacts)| set(function.facts.get_or_insert_default());
    match key {
        "triple" => fact(&|it| it.triple.clone_from(&chosen)),
        "cpu" => fact(&|it| it.cpu.clone_from(&chosen)),
        "features" => {
            fact(&|it| it.features = value.replace(' ', "").split(',').map(Into::into).collect())
        }
        "machine" => {
            let cpu = words.next().filter(|&it| it != "default").map(str::to_owned);
            let features: Vec<_> =
                words.flat_map(|it| it.split_terminator(',')).map(str::to_owned).collect();
            fact(&|it| it.machine = Some((cpu.clone(), features.clone())))
        }
        "opt-level" => value
            .parse()
            .ok()
            .filter(|&it| it <= 3)
            .map(|level| fact(&|it| it.opt_level = Some(level)))?,
        "attributes" => fact(&|it| it.attributes = attributes(value)),
        "code-model" => fact(&|it| it.code_model.clone_from(&chosen)),
        "relocation-model" => fact(&|it| it.relocation_model.clone_from(&chosen)),
        "fp-contract" => fact(&|it| it.fuses_floats = value == "fast"),
        "alignment" => {
            let (name, bytes) = value.rsplit_once(' ')?;
            let bytes = bytes.parse().ok().filter(|it: &u64| it.is_power_of_two())?;
            match name.strip_prefix("fi#") {
                Some(index) => {
                    function.surroundings.slot_alignments.insert(index.parse().ok()?, bytes)
                }
                None => function.surroundings.global_alignments.insert(name.to_owned(), bytes),
            };
        }
        "declared" => fact(&|it| it.declaration = Some(value.to_owned())),
        "global" => {
            let (name, words) = value.rsplit_once(" = ")?;
            function.surroundings.globals.insert(name.to_owned(), words.to_owned());
        }
        "frame" => {
            let slot = |word: &str| {
                let (index, rest) = word.strip_prefix("fi#")?.split_once('=')?;
                let (size, stack) = rest.split_once('/').unwrap_or((rest, "0"));
                let size = if size == "variable" { None } else { Some(size.parse().ok()?) };
                Some((index.parse().ok()?, StackSlot { size, stack: stack.parse().ok()? }))
            };
            function.surroundings.frame =
                Some(words.filter(|&it| it != "empty").map(slot).collect::<Option<_>>()?);
        }
        "registers" => {
            let class = |word: &str| {
                let (register, class) = word.strip_prefix('%')?.split_once(':')?;
                Some((register.parse().ok()?, class.to_owned()))
            };
            function.surroundings.classes = words.map(class).collect::<Option<_>>()?;
        }
        "values" => {
            let value =
                |word: &str| word.split_once('=').map(|it| (it.0.to_owned(), it.1.to_owned()));
            function.surroundings.values =
                Some(words.filter(|&it| it != "plain").map(value).collect::<Option<_>>()?);
        }
        "selector" => {
            let all = [Selector::SelectionDAG, Selector::FastISel, Selector::GlobalISel];
            function.selector = Some(all.into_iter().find(|it| format!("{it:?}") == value)?);
        }
        "fast-isel" => function.fast_blocks = words.map(str::to_owned).collect(),
        "cannot-select" => function.cannot_select = chosen,
        "error" => function.error = chosen,
        "selection" => function.selection = Some(changes(words)?),
        "assembly" => function.assembly = Some(changes(words)?),
        "pass" => function.passes.push((words.next()?.to_owned(), changes(words)?)),
        _ => {}
    }
    Some(())
}

fn block(comments: &[Comment]) -> CompiledBlock {
    let mut block = CompiledBlock::default();
    for Comment { text, .. } in comments {
        match (text.strip_prefix("| "), text.split_once(": ")) {
            (Some(line), _) => *block.selected.get_or_insert_default() += &format!("{line}\n"),
            (_, Some(("preprocessed", value))) => block.is_preprocessed = value == "yes",
            (_, Some(("floats", value))) => block.has_exact_floats = value == "exact",
            (_, Some(("table", labels))) => {
                block.table = labels.split_whitespace().map(Into::into).collect()
            }
            (_, Some(("cannot-select", label))) => block.cannot_select = Some(label.to_owned()),
            _ => {}
        }
    }
    block
}

/// A whole file of MIR starts with the module of IR that it came from, in which `llc` has written the triple,
/// and has given each function its processor and features.
fn embedded(file: &SourceFile) -> Vec<(Span, CompiledFunction)> {
    let Some((_, rest)) = file.text().split_once("--- |\n") else { return Vec::new() };
    let mut module = Module::default();
    let lines = rest.lines().take_while(|it| it.is_empty() || it.starts_with(' '));
    lines.for_each(|line| _ = module.take(line.strip_prefix("  ").unwrap_or(line)));
    let mut facts = FunctionFacts::default();
    facts.triple = module.triple.map(str::to_owned);
    let function = |(at, key): (usize, &str)| {
        let name =
            file.text()[at + key.len()..].lines().next()?.trim().trim_matches('\'').to_owned();
        let mut facts = module.facts(&name, facts.clone()).filter(|it| it.triple.is_some())?;
        // Its flags are not in the file, so those of the function are all that is known.
        facts.machine = None;
        Some((
            file.span(at, at),
            CompiledFunction { name, facts: Some(facts), ..CompiledFunction::default() },
        ))
    };
    file.text().match_indices("\nname:").filter_map(function).collect()
}

impl Recording {
    pub fn read(file: &SourceFile) -> Result<Self, Diagnostic> {
        let mut recording = Self::default();
        for group in groups(file) {
            let (head, rest) = group.split_first().expect("a group starts with its head");
            if let Some(name) = head.text.strip_prefix("compiler: function '") {
                let name = name.strip_suffix('\'').unwrap_or(name).to_owned();
                let mut function = CompiledFunction { name, ..CompiledFunction::default() };
                for Comment { text, span } in rest {
                    let (key, value) = text.split_once(": ").unwrap_or_default();
                    of_function(&mut function, key, value.trim()).ok_or_else(|| {
                        Diagnostic::error(
                            DUMP_SYNTAX,
                            format!("cannot read what was recorded as `{key}`"),
                        )
                        .at(*span, "")
                        .help("dump it again, or delete this line")
                    })?;
                }
                recording.functions.push((head.span, function));
            } else if head.text == "compiler: block" {
                recording.blocks.push((head.span, block(rest)));
            }
        }
        if recording.functions.is_empty() {
            recording.functions = embedded(file);
        }
        Ok(recording)
    }

    /// The function of the code at `place`: the last before it, if that has this name.
    pub fn function_at(&self, place: Span, name: &str) -> Option<usize> {
        let last = self.functions.partition_point(|it| it.0.start < place.start).checked_sub(1)?;
        (self.functions[last].1.name == name).then_some(last)
    }

    /// The group after the DAG at `place`, and before the one at `next`.
    pub fn block_between(&self, place: Span, next: Option<Span>) -> Option<&CompiledBlock> {
        let (span, block) =
            self.blocks.get(self.blocks.partition_point(|it| it.0.start < place.start))?;
        next.is_none_or(|next| span.start < next.start).then_some(block)
    }
}
