//! Decides what a name refers to. As in TableGen, a variable or a field hides a record.

use std::ops::Range;

use isel_patterns::Backend;
use isel_tablegen::{Record, Records};

use super::index::Index;
use super::records::as_written;
use super::syntax::{Files, Statement, Syntax, Variable};
use super::tokens::is_name;
use super::{Hover, HoverFact, words};

const KEYWORDS: &str = "assert bit bits class code def defm defset deftype defvar dump else false \
    field foreach if in include int let list multiclass string then true";

/// One file, and as much as could be loaded with it.
pub(super) struct Resolver<'n, 'a> {
    pub index: &'n Index<'a>,
    pub files: &'n Files<'a>,
    pub file: &'n Syntax<'a>,
    pub records: Option<&'a Records>,
    pub backend: Option<&'a Backend<'a>>,
}

impl<'n, 'a> Resolver<'n, 'a> {
    pub fn new(index: &'n Index<'a>, file: &'n Syntax<'a>) -> Self {
        Self { index, files: &index.files, file, records: index.records, backend: index.backend }
    }

    pub fn hovers(&self, bytes: Range<usize>) -> Vec<Hover> {
        let tokens = &self.file.tokens;
        let first = tokens.partition_point(|token| token.bytes().end <= bytes.start);
        let end = tokens.partition_point(|token| token.start < bytes.end);
        let placed = |at| Some(Hover { span: self.file.span(at..=at), ..self.describe(at)? });
        (first..end).filter_map(placed).collect()
    }

    pub fn describe(&self, at: usize) -> Option<Hover> {
        let (file, name) = (self.file, self.file.text(at));
        if name.len() > 1 && name.starts_with('$') {
            return Some(self.operand(at));
        }
        if !is_name(name) || KEYWORDS.split_whitespace().any(|keyword| keyword == name) {
            return None;
        }
        if name == "dag" {
            return words::describe(name);
        }
        let statement = file.statements_around(at).next();
        if self.is_field(at) {
            return self.field(at, statement);
        }
        // A `defvar` is a variable, though it is a statement too.
        if let Some(own) = statement.filter(|it| it.name() == at && file.before(at) != "defvar") {
            return Some(self.defined_here(own));
        }
        if let Some(variable) = file.variable(at) {
            return Some(self.variable(variable));
        }
        // After `#` a record's name is only text, and before `=` a name is a parameter's.
        if file.before(at) == "#" || file.text(at + 1) == "=" {
            return None;
        }
        statement.and_then(|it| self.set_operator(at, it)).or_else(|| self.value(at, statement))
    }

    /// A name that is used, and is no variable: a field of the record, or else something global.
    fn value(&self, at: usize, statement: Option<Statement>) -> Option<Hover> {
        let (file, name) = (self.file, self.file.text(at));
        let is_parent =
            matches!(file.before(at), ":" | ",") && matches!(file.bracket(at), "" | "{");
        let is_class = is_parent
            || file.text(at + 1) == "<"
            || is_name(file.text(at + 1)) && file.before(at) != "(";
        let is_in_body =
            statement.is_some_and(|it| (it.keyword..at).any(|at| file.text(at) == "{"));
        if is_in_body
            && !is_class
            && let Some(field) = self.field(at, statement)
        {
            return Some(field);
        }
        let keyword = statement.map_or("", |it| file.text(it.keyword));
        let may_be_multiclass = is_parent && matches!(keyword, "defm" | "multiclass");
        let multiclass = may_be_multiclass.then(|| self.declared(&["multiclass"], name)).flatten();
        let mut hover = multiclass.or_else(|| self.global(name, is_class))?;
        // `def : Pat<…>` has no name to point at, so its class stands in.
        if let Some(own) = statement.filter(|it| it.name() + 1 == at && is_parent) {
            let patterns = self.patterns(&self.made_by(own));
            if !patterns.is_empty() {
                hover.facts = patterns;
            }
        }
        Some(hover)
    }

    pub fn global(&self, name: &str, is_class: bool) -> Option<Hover> {
        let Some(records) = self.records else {
            let likely: &[_] = if is_class { &["class"] } else { &["def", "defvar"] };
            return self.declared(likely, name).or_else(|| self.declared(&["class"], name));
        };
        let (class, def) = (records.class(name), records.def(name));
        let record = if is_class { class.or(def) } else { def.or(class) };
        record.map(|record| self.record(record)).or_else(|| self.declared(&["defvar"], name))
    }

    /// What the text alone says of a name.
    fn declared(&self, keywords: &[&str], name: &str) -> Option<Hover> {
        let (file, statement) = self.files.declaration(keywords, name)?;
        Some(as_written(file, statement))
    }

    /// The class that a statement defines, or the first def that it makes.
    pub fn owner(&self, statement: Statement) -> Option<Record<'a>> {
        match self.file.text(statement.keyword) {
            "class" => self.records?.class(self.file.text(statement.name())),
            _ => self.made_by(statement).first().copied(),
        }
    }

    /// The defs that a `def` or a `defm` makes.
    pub fn made_by(&self, statement: Statement) -> Vec<Record<'a>> {
        let start = self.file.span(statement.keyword..=statement.name().min(statement.last));
        match self.file.text(statement.keyword) {
            "defm" => self.index.made_through(self.file.span(statement.keyword..=statement.last)),
            _ => self.index.written_in(start),
        }
    }

    /// Whether the name is that of a field which is being declared, set or picked out.
    fn is_field(&self, at: usize) -> bool {
        let (before, after) = (self.file.before(at), self.file.text(at + 1));
        let is_outside_values = matches!(self.file.bracket(at), "" | "{");
        let follows_type = before == ">"
            || is_name(before) && !matches!(before, "def" | "class" | "defvar" | "foreach");
        matches!(before, "let" | ".")
            || is_outside_values
                && (before == "," && after == "=" || follows_type && matches!(after, "=" | ";"))
    }

    fn field(&self, at: usize, statement: Option<Statement>) -> Option<Hover> {
        let (file, name) = (self.file, self.file.text(at));
        let owner = if file.before(at) == "." {
            let left = at.checked_sub(2).filter(|&left| file.variable(left).is_none())?;
            self.records?.def(file.text(left))
        } else {
            // A `let` outside a record is for those after it.
            let own = statement.filter(|it| file.text(it.keyword) != "multiclass");
            own.or(file.statement_after(at)).and_then(|it| self.owner(it))
        };
        let Some(owner) = owner else {
            // Without a record, only a `let` is sure to mean a field. `Pattern` is also a class.
            let is_word =
                file.before(at) == "let" && self.files.declaration(&["class"], name).is_none();
            return words::describe(name).filter(|_| is_word);
        };
        // Each class comes after its own, so the first to have the field declares it.
        let mut classes = owner.superclasses().chain([owner]);
        let (class, field) = classes.find_map(|class| Some((class, class.field(name)?)))?;
        let in_header = self.is_from_header(class);
        let word = words::describe(name)
            .filter(|_| in_header && self.records.is_some_and(|it| it.class(name).is_none()));
        let hover = word.unwrap_or_else(|| Hover {
            topic: self.topic_of(class),
            ..Hover::new(format!("A field of `{class}`, of type `{}`.", field.type_name()))
        });
        Some(Hover { definition: Some(field.span()).filter(|it| !it.is_none()), ..hover })
    }

    fn variable(&self, variable: &Variable) -> Hover {
        let file = self.file;
        let summary = match file.text(variable.keyword) {
            kind @ ("class" | "multiclass") => format!(
                "A parameter of the {kind} `{}`. It stands for whatever each use passes.",
                file.text(variable.keyword + 1)
            ),
            "defvar" => "A name for a value.".to_owned(),
            keyword => format!("A variable of this `{keyword}`, with a new value each time round."),
        };
        Hover {
            facts: vec![HoverFact::Definition(file.quote(variable.declaration.clone()))],
            definition: Some(file.span(variable.name..=variable.name)),
            ..Hover::new(summary)
        }
    }
}
