//! Describes a class or a def, by what it is to a pattern.

use isel_source::plural;
use isel_tablegen::Record;

use super::names::Resolver;
use super::syntax::{Statement, Syntax, is_header};
use super::tokens::is_name;
use super::{Hover, HoverFact, words};

/// Any further patterns are only counted.
const MOST_PATTERNS: usize = 2;
/// The rest of longer C++ is left to the definition.
const LONGEST_CODE: usize = 240;

/// What a def of each class is. The first that fits is used.
const ROLES: &[(&str, &str)] = &[
    ("Instruction", "A machine instruction."),
    ("Pattern", "A pattern: where the DAG has its source, its result may be put in."),
    ("OutPatFrag", "A fragment for results: its body is pasted in wherever it is used."),
    ("PatFrags", "A fragment: its body is pasted in wherever it is used."),
    ("ComplexPattern", "A leaf that a C++ function matches."),
    ("SDNodeXForm", "A transform: C++ that computes an operand from a matched node."),
    ("Intrinsic", "An intrinsic: a function that is built into LLVM."),
    (
        "RegisterClass",
        "A register class. In a source, it matches any value of a type that it holds.",
    ),
    ("Register", "A physical register."),
    (
        "ValueType",
        "A type. Directly after `(` it is a cast, which states a type and converts nothing.",
    ),
    ("Operand", "A kind of operand that is not a register."),
    ("CondCode", "A condition code: it says which comparison a `setcc` makes."),
    ("SubRegIndex", "The name of a part of a register."),
    ("Predicate", "A condition on the subtarget, which a pattern may require."),
    ("SDTypeProfile", "A node's shape: how many results and operands it has, and their types."),
    ("SDNode", "A kind of DAG node."),
];

/// The operators of LLVM's `SetTheory`.
const SET_OPERATORS: &[(&str, &str)] = &[
    ("add", "Here, the registers of all its arguments, in order."),
    ("sub", "Here, the registers of its first argument that no other argument has."),
    ("and", "Here, the registers that both its arguments have."),
    ("shl", "Here, a list of registers without its first few."),
    ("trunc", "Here, the first few of a list of registers."),
    ("rotl", "Here, a list of registers with its first few moved to the end."),
    ("rotr", "Here, a list of registers with its last few moved to the front."),
    ("decimate", "Every nth of a list of registers."),
    ("interleave", "The registers of its arguments, one from each in turn."),
    ("sequence", "The registers whose names are made by putting each number of a range for `%u`."),
];

/// What a statement's text alone says.
pub(super) fn as_written(file: &Syntax<'_>, statement: Statement) -> Hover {
    let (keyword, name) = (file.text(statement.keyword), statement.name().min(statement.last));
    let word = words::describe(file.text(name)).filter(|_| is_header(file.source));
    // A header's class has many fields that a reader of patterns never needs.
    let quoted = match keyword {
        "class" | "multiclass" if is_header(file.source) => Some(file.head(statement)),
        _ => word.is_none().then_some(statement.keyword..=statement.last),
    };
    let hover = word.unwrap_or_else(|| {
        Hover::new(match keyword {
            "class" => "A class: a template for records.",
            "multiclass" => "A multiclass: each `defm` of it makes several records at once.",
            "defm" => "The start of the names of the records that this `defm` makes.",
            "defvar" => "A name for a value.",
            _ if file.text(name + 1) == ":" && is_name(file.text(name + 2)) => {
                return Hover::new(format!("A record of the class `{}`.", file.text(name + 2)));
            }
            _ => "A record.",
        })
    });
    Hover {
        facts: quoted.map(|tokens| HoverFact::Definition(file.quote(tokens))).into_iter().collect(),
        definition: Some(file.span(name..=name)),
        ..hover
    }
}

impl<'a> Resolver<'_, 'a> {
    /// A use of a class or a def.
    pub fn record(&self, record: Record<'a>) -> Hover {
        let place = self.files.statement_at(record.span());
        let in_header = self.is_from_header(record);
        // The text of a loop or a multiclass says little about any one record that it makes.
        let own = place.filter(|(file, it)| file.text(it.name()) == record.name());
        let written = own.map(|(file, statement)| as_written(file, statement));
        let mut hover = written.unwrap_or_else(|| Hover::new("A record."));
        hover.definition = Some(record.span());
        let inherited = record.superclasses().rev().find_map(|it| self.topic_of(it));
        if record.is_class() {
            return Hover { topic: hover.topic.or(inherited), ..hover };
        }
        // The page on types is named after `i32` too, but is about them all.
        let word = words::describe(record.name()).filter(|_| in_header && record.name() != "i32");
        let role = ROLES.iter().find(|(class, _)| record.is_a(class));
        let role = role.filter(|_| record.superclasses().any(|it| self.is_from_header(it)));
        match (word, role) {
            (Some(word), _) => hover = Hover { definition: hover.definition, ..word },
            (None, Some(&(class, summary))) => {
                hover.summary = node_summary(record).unwrap_or_else(|| summary.to_owned());
                hover.topic = inherited;
                if in_header && matches!(class, "ValueType" | "CondCode" | "SDNode") {
                    hover.facts.clear();
                }
            }
            (None, None) => {
                if let Some(class) = record.direct_superclasses().next() {
                    hover.summary = format!("A record of the class `{class}`.");
                }
                hover.topic = inherited;
            }
        }
        if commutes(record) {
            hover.summary +=
                " It commutes, so a pattern also matches with the first two operands swapped.";
        }
        self.add_meaning(record, &mut hover);
        hover
    }

    /// The operator of a dag that lists registers, as in `(add X1, X2)`. It only borrows a node's name.
    pub fn set_operator(&self, at: usize, statement: Statement) -> Option<Hover> {
        let (_, summary) = SET_OPERATORS.iter().find(|(name, _)| *name == self.file.text(at))?;
        let lists_registers = |record: &Record<'_>| {
            ["RegisterClass", "RegisterTuples", "CalleeSavedRegs"].iter().any(|it| record.is_a(it))
        };
        let is_one =
            self.file.before(at) == "(" && self.owner(statement).iter().any(lists_registers);
        is_one.then(|| Hover { topic: words::topic("RegisterClass"), ..Hover::new(*summary) })
    }

    /// The name in a `class`, `def` or `defm` itself. Its text is in view, so that is not repeated.
    pub fn defined_here(&self, statement: Statement) -> Hover {
        let name = self.file.text(statement.name());
        let made = match self.file.text(statement.keyword) {
            "class" => self.records.and_then(|records| records.class(name)).into_iter().collect(),
            "multiclass" => Vec::new(),
            _ => self.made_by(statement),
        };
        let mut hover = match made[..] {
            [only] if only.name() == name => self.record(only),
            [] => as_written(self.file, statement),
            _ => {
                let named = made.iter().filter(|it| !it.is_anonymous());
                let names: Vec<_> = named.map(|it| it.name().to_owned()).collect();
                let names = (!names.is_empty()).then_some(HoverFact::Records(names));
                Hover {
                    summary: format!("This makes {}.", plural(made.len(), "record")),
                    facts: names.into_iter().chain(self.patterns(&made)).collect(),
                    ..as_written(self.file, statement)
                }
            }
        };
        hover
            .facts
            .retain(|fact| !matches!(fact, HoverFact::Definition(_) | HoverFact::Operands(_)));
        hover
    }

    /// The patterns of some records, best first.
    pub fn patterns(&self, records: &[Record<'a>]) -> Vec<HoverFact> {
        let mut own = self.index.patterns_of(records).into_iter();
        let listed = own.by_ref().take(MOST_PATTERNS).map(|(position, it)| HoverFact::Pattern {
            source: it.source().typed(),
            result: it.result().bare(),
            rank: position + 1,
            complexity: it.rank().complexity,
        });
        let mut facts: Vec<_> = listed.collect();
        facts.extend(Some(own.count()).filter(|&more| more > 0).map(HoverFact::MorePatterns));
        facts
    }

    /// Puts what a fragment, an instruction or a pattern comes to in the place of its text.
    fn add_meaning(&self, record: Record<'a>, hover: &mut Hover) {
        let Some(backend) = self.backend else { return };
        let alternatives: Vec<_> = backend.fragment(record).iter().map(|it| it.brief()).collect();
        let mut facts = Vec::new();
        if !alternatives.is_empty() {
            facts.push(HoverFact::Expansion(alternatives));
            if backend.fragment_has_predicate(record) {
                hover.summary += " It matches only if its test passes.";
                facts.extend(test(record).map(HoverFact::Test));
            }
            facts.extend(transform(record).map(HoverFact::Transform));
        } else if record.is_a("Instruction") || record.is_a("Pattern") {
            let lists = record.value("OutOperandList").zip(record.value("InOperandList"));
            facts.extend(lists.map(|(outs, ins)| HoverFact::Operands(format!("{outs}, {ins}"))));
            facts.extend(self.patterns(&[record]));
        }
        if !facts.is_empty() {
            hover.facts = facts;
        }
    }

    pub fn is_from_header(&self, class: Record<'_>) -> bool {
        self.files.is_in_header(class.span())
    }

    pub fn topic_of(&self, class: Record<'_>) -> Option<&'static str> {
        words::topic(class.name()).filter(|_| self.is_from_header(class))
    }
}

fn node_summary(record: Record<'_>) -> Option<String> {
    let (opcode, profile) = (record.string("Opcode")?, record.def("TypeProfile")?);
    let count = |field, noun| match usize::try_from(profile.int(field)?) {
        Ok(count) => Some(plural(count, noun)),
        Err(_) => Some(format!("any number of {noun}s")),
    };
    let (operands, results) = (count("NumOperands", "operand")?, count("NumResults", "result")?);
    Some(format!("The DAG node `{opcode}`. In a pattern it has {operands} and {results}."))
}

/// A fragment's C++ on one line, or else the fields that ask for a stock test.
fn test(fragment: Record<'_>) -> Option<String> {
    let code = ["PredicateCode", "ImmediateCode"].iter().filter_map(|it| fragment.string(it));
    let code: String = code.collect();
    let asks = |name: &str| name.starts_with("Is") || name.ends_with("MemoryVT");
    let fields = fragment.fields().filter(|it| asks(it.name()) && !it.value().is_unset());
    let fields: Vec<_> = fields.map(|it| format!("{} = {}", it.name(), it.value())).collect();
    [one_line(&code), fields.join(", ")].into_iter().find(|it| !it.is_empty())
}

/// The name of a fragment's transform and its C++, unless it does nothing.
fn transform(fragment: Record<'_>) -> Option<String> {
    let transform = fragment.def("OperandTransform")?;
    let code = Some(one_line(transform.string("XFormFunction")?)).filter(|it| !it.is_empty())?;
    Some(if transform.is_anonymous() { code } else { format!("{}: {code}", transform.name()) })
}

fn commutes(record: Record<'_>) -> bool {
    let has = |class, field, property| {
        record.is_a(class) && record.defs(field).into_iter().any(|it| it.name() == property)
    };
    has("SDNode", "Properties", "SDNPCommutative")
        || has("Intrinsic", "IntrProperties", "Commutative")
}

/// C++ without its comments and its line breaks, cut short if it is long.
fn one_line(mut code: &str) -> String {
    let mut bare = String::new();
    while let Some(first) = code.chars().next() {
        let past = |end: &str, from: usize| code[from..].find(end).map(|at| from + at + end.len());
        let (length, is_comment) = match code.as_bytes() {
            [b'/', b'/', ..] => (past("\n", 2), true),
            [b'/', b'*', ..] => (past("*/", 2), true),
            [b'"', ..] => (past("\"", 1), false),
            _ => (Some(first.len_utf8()), false),
        };
        let (piece, rest) = code.split_at(length.unwrap_or(code.len()));
        bare += if is_comment { " " } else { piece };
        code = rest;
    }
    let line = bare.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(LONGEST_CODE) {
        Some((at, _)) => {
            format!("{} …", line[..at].rsplit_once(' ').map_or(&line[..at], |it| it.0))
        }
        None => line,
    }
}
