//! Finding the DAGs in a log, a mail or a forum post.

use isel_source::{Diagnostic, SourceFile, Span};
use rustc_hash::FxHashSet;

use super::line::Line;
use super::looks::{find_end, is_aside, resumes_node, starts_node, wants_more};
use super::{MAX_BLOCKS, MAX_LINE_BYTES, MAX_NODES, Result, limit};
use crate::{Label, codes};

/// What LLVM calls a DAG after each step, in order, less the words `selection DAG`.
const STAGES: [&str; 10] = [
    "Initial",
    "Optimized lowered",
    "Type-legalized",
    "Optimized type-legalized",
    "Vector-legalized",
    "Vector/type-legalized",
    "Optimized vector-legalized",
    "Legalized",
    "Optimized legalized",
    "Selected",
];
const BEFORE_SELECTION: usize = 8;
const HEADING: &str = "selection DAG";

/// How a block announced itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    /// Not at all: it is only nodes.
    #[default]
    Bare,
    /// With a heading or a count of nodes.
    Whole,
    /// As a `Cannot select` error, which puts the root first.
    Error,
    /// As this crate prints a fragment.
    Fragment,
}

/// The lines of one DAG.
#[derive(Debug, Default)]
pub(super) struct Block {
    pub kind: Kind,
    pub span: Span,
    /// An index into [`STAGES`].
    rank: Option<usize>,
    pub name: String,
    pub number: Option<u32>,
    /// The `N` of `SelectionDAG has N nodes`, and the place of that line.
    pub count: Option<(usize, Span)>,
    /// One for each node.
    pub lines: Vec<Line>,
    /// Whether any line, even an empty one, comes after the last node.
    pub followed: bool,
    /// The line of other text that ended it, if one did.
    pub ended_by: Span,
}

impl Block {
    pub fn stage(&self) -> Option<String> {
        self.rank.map(|rank| format!("{} {HEADING}", STAGES[rank]))
    }

    /// Reads what follows the colon of a heading: `%bb.0 'main:entry'`.
    fn read_title(&mut self, title: &str) {
        let (number, name) = title.split_once('\'').unwrap_or((title, ""));
        let digits = number.trim().trim_start_matches("%bb.").trim_start_matches("BB#");
        self.number = self.number.or(digits.parse().ok());
        self.name = name.rsplit_once('\'').map_or(name, |(name, _)| name).to_owned();
    }

    /// Whether this is the same basic block as `earlier`, after more work.
    fn is_later_stage_of(&self, earlier: &Block) -> bool {
        let later = earlier.rank.is_some() && earlier.rank < self.rank;
        later && self.name == earlier.name && self.number == earlier.number
    }
}

/// The blocks that should be selected.
pub(super) fn split(file: &SourceFile, warnings: &mut Vec<Diagnostic>) -> Result<Vec<Block>> {
    let mut splitter = Splitter::default();
    let mut start = 0;
    for raw in file.text().split_inclusive('\n') {
        let span = file.span(start, start + raw.len());
        start += raw.len();
        if raw.len() <= MAX_LINE_BYTES {
            splitter.take(Line::new(raw, span.start));
        }
        splitter.check_limits(raw.len(), span)?;
    }
    let blocks = splitter.finish(warnings);
    if blocks.is_empty() {
        let message = format!("`{}` holds no SelectionDAG", file.path().display());
        let help = "give the output of `isel dump -- llc …`, a `Cannot select` error, \
                    or lines such as `t3: i32 = add t1, Constant:i32<5>`";
        return Err(Diagnostic::error(codes::NO_DAG, message).at(file.span(0, 0), "").help(help));
    }
    Ok(blocks)
}

/// Where the last node is in the text of an `inlineasm`, which LLVM prints unescaped: it can hold
/// any bracket, and lines that look like anything. The operand after it is always an `MDNode`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Assembly {
    #[default]
    None,
    Before,
    Inside,
}

#[derive(Default)]
struct Splitter {
    done: Vec<Block>,
    open: Option<Block>,
    /// The labels of the open block, if it is bare.
    labels: FxHashSet<Label>,
    /// How many `<` the last node has left open.
    depth: isize,
    /// Whether the last node has reached its `=`.
    has_equals: bool,
    assembly: Assembly,
    /// Whether something other than a node has come since the last node.
    gap: bool,
    /// Whether some block came at several stages.
    is_log: bool,
    /// The last of `done` whose heading names a stage.
    last_stage: Option<usize>,
    /// The node lines in `done`.
    kept: usize,
}

impl Splitter {
    fn take(&mut self, line: Line) {
        let text = line.text.as_str();
        if self.assembly == Assembly::Inside {
            return self.resume(&line);
        } else if is_aside(text) {
            self.gap = true;
        } else if starts_node(text) {
            return self.node(line);
        } else if let Some(after) = find_end(text, &["Cannot select:", "Cannot yet select:"]) {
            self.start(Kind::Error, &line);
            return self.error_line(line.tail(after));
        } else if let Some((before, title)) = text.split_once("selection DAG:") {
            let block = self.start(Kind::Whole, &line);
            block.rank = STAGES.iter().rposition(|stage| before.trim_end().ends_with(stage));
            block.read_title(title);
        } else if let Some((kind, count)) = count_line(text) {
            let headed = |block: &Block| block.kind == Kind::Whole && block.count.is_none();
            let block = match self.open.as_mut().filter(|b| headed(b) && b.lines.is_empty()) {
                Some(block) => block,
                None => self.start(kind, &line),
            };
            (block.kind, block.count) = (kind, Some((count, line.whole())));
        } else if let Some(function) = text.strip_prefix("In function:") {
            self.close();
            if let Some(block) = self.done.last_mut().filter(|block| block.kind == Kind::Error) {
                block.name = function.trim().to_owned();
            }
        } else {
            return self.other(line);
        }
        self.note_follower();
    }

    fn note_follower(&mut self) {
        if let Some(block) = &mut self.open {
            block.followed = true;
        }
    }

    /// What follows `Cannot select:`, on its line or wrapped onto the next.
    fn error_line(&mut self, line: Line) {
        if !line.text.is_empty() {
            self.node(line);
        }
    }

    fn node(&mut self, line: Line) {
        let label = line.text.split(':').next().and_then(Label::parse);
        // DAGs typed by hand have no headings: the next begins where the labels start again.
        let restarts = self.gap && label.is_some_and(|label| self.labels.contains(&label));
        if self.open.is_none() || restarts {
            self.start(Kind::Bare, &line);
        }
        (self.depth, self.has_equals) = (0, line.text.starts_with("intrinsic %"));
        self.assembly = Assembly::None;
        self.scan(&line.text);
        let Some(block) = &mut self.open else { return };
        if block.kind == Kind::Bare {
            self.labels.extend(label);
        }
        block.followed = false;
        block.lines.push(line);
    }

    fn scan(&mut self, mut text: &str) {
        self.has_equals |= text.contains('=');
        self.gap = false;
        if self.assembly == Assembly::None && text.contains("= inlineasm") {
            self.assembly = Assembly::Before;
        }
        if self.assembly == Assembly::Before && text.contains('\'') {
            self.assembly = Assembly::Inside;
        }
        if self.assembly == Assembly::Inside {
            let Some(end) = text.find("MDNode:") else { return };
            (self.assembly, text) = (Assembly::None, &text[end..]);
        }
        self.depth += text.matches('<').count() as isize - text.matches('>').count() as isize;
    }

    /// Adds `line` to the last node.
    fn resume(&mut self, line: &Line) {
        let Some(block) = &mut self.open else { return };
        block.followed = false;
        if let Some(last) = block.lines.last_mut().filter(|_| !line.text.is_empty()) {
            last.join(line);
        }
        self.scan(&line.text);
    }

    /// A line that is either the rest of a wrapped one, or not part of a DAG.
    fn other(&mut self, line: Line) {
        let Some(block) = &mut self.open else { return };
        let text = line.text.as_str();
        match block.lines.last() {
            None if block.kind == Kind::Error => self.error_line(line),
            None if text.starts_with(['\'', '%']) => block.read_title(text),
            None => {}
            Some(last) => {
                let unfinished = self.depth > 0 || !self.has_equals || wants_more(&last.text);
                if unfinished || (!self.gap && resumes_node(text)) {
                    self.resume(&line);
                } else if block.kind == Kind::Bare {
                    self.gap = true;
                } else {
                    (block.followed, block.ended_by) = (true, line.whole());
                    self.close();
                }
            }
        }
    }

    fn start(&mut self, kind: Kind, line: &Line) -> &mut Block {
        self.note_follower();
        self.close();
        self.open.insert(Block { kind, span: line.whole(), ..Block::default() })
    }

    /// Ends the open block. Of the stages of one basic block, only the best so far is kept.
    fn close(&mut self) {
        let Some(block) = self.open.take() else { return };
        self.labels.clear();
        // `-debug` prints stray nodes between the stages.
        let earlier = self.last_stage.filter(|&at| block.is_later_stage_of(&self.done[at]));
        if let Some(earlier) = earlier {
            self.is_log = true;
            if block.rank > Some(BEFORE_SELECTION) {
                return;
            }
            self.kept -= self.done.drain(earlier..).map(|block| block.lines.len()).sum::<usize>();
        }
        if !(self.is_log && block.rank.is_none() && block.kind != Kind::Error) {
            self.kept += block.lines.len();
            self.last_stage = block.rank.map(|_| self.done.len()).or(self.last_stage);
            self.done.push(block);
        }
    }

    fn check_limits(&self, raw_length: usize, span: Span) -> Result<()> {
        let lines = self.open.as_ref().map_or(&[][..], |block| &block.lines);
        if raw_length.max(lines.last().map_or(0, |line| line.text.len())) > MAX_LINE_BYTES {
            Err(limit("8 MiB a line", span))
        } else if self.kept + lines.len() > MAX_NODES {
            Err(limit("a million nodes", span))
        } else if self.done.len() > MAX_BLOCKS {
            Err(limit("200,000 blocks", span))
        } else {
            Ok(())
        }
    }

    fn finish(mut self, warnings: &mut Vec<Diagnostic>) -> Vec<Block> {
        self.close();
        let mut blocks = self.done;
        if blocks.iter().any(|block| block.kind != Kind::Bare) {
            let stray = blocks.iter().find(|block| block.kind == Kind::Bare);
            warnings.extend(stray.filter(|_| !self.is_log).map(stray_warning));
            blocks.retain(|block| block.kind != Kind::Bare);
        }
        // A log that ends in an error has already shown the whole of the DAG that failed.
        blocks.dedup_by(|error, whole| error.kind == Kind::Error && shows_root_of(whole, error));
        let is_early = |block: &&Block| block.rank.is_some_and(|rank| rank < BEFORE_SELECTION);
        warnings.extend(blocks.iter().find(is_early).map(stage_warning));
        blocks
    }
}

fn shows_root_of(whole: &Block, error: &Block) -> bool {
    let Some(root) = error.lines.first().filter(|_| whole.kind == Kind::Whole) else {
        return false;
    };
    let shows = |line: &Line| match root.text.strip_prefix("intrinsic %") {
        Some(name) => line.text.contains(name),
        None => line.text.split('=').next() == root.text.split('=').next(),
    };
    whole.lines.iter().any(shows)
}

fn stray_warning(block: &Block) -> Diagnostic {
    Diagnostic::warning(codes::DUMP_INCOMPLETE, "these nodes belong to no DAG, and are ignored")
        .at(block.span, "")
        .help("if other text interrupts a dump, delete it or start its lines with `;`")
}

fn stage_warning(block: &Block) -> Diagnostic {
    Diagnostic::warning(codes::DUMP_STAGE, "this is not the DAG that reaches the selector")
        .at(block.span, "later steps may still change it")
        .help("use the one headed `Optimized legalized selection DAG`, or give the whole log")
}

fn count_line(text: &str) -> Option<(Kind, usize)> {
    let (kind, rest) = match text.strip_prefix("SelectionDAG has ") {
        Some(rest) => (Kind::Whole, rest),
        None => (Kind::Fragment, text.strip_prefix("SelectionDAG fragment has ")?),
    };
    Some((kind, rest.split_once(" node")?.0.parse().ok()?))
}
