//! Given: reads what `llvm-tblgen` or `isel records` prints, from standard input.

use std::collections::HashMap;
use std::sync::LazyLock;

// ANCHOR: value
/// A record, known by its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record(pub &'static str);

/// The `$name` after a value in a dag, without its `$`.
pub type Name = Option<&'static str>;

/// What a field holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Init {
    Unset,
    Int(i64),
    Text(&'static str),
    Def(Record),
    List(Vec<Init>),
    Dag(Record, Name, Vec<(Init, Name)>),
}
// ANCHOR_END: value

/// The text of each record, from the comment that lists its classes.
static DEFS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let text = std::io::read_to_string(std::io::stdin()).expect("records on stdin");
    let defs = text.leak().split("\ndef ").skip(1);
    defs.filter_map(|def| def.split_once(" {")).collect()
});

/// The records of a class, in the order in which TableGen prints them.
pub fn derived(class: &str) -> Vec<Record> {
    let mut all: Vec<_> = DEFS.keys().map(|name| Record(name)).collect();
    all.retain(|record| record.is_a(class));
    all.sort_by_key(|record| record.0);
    all
}

impl Record {
    pub fn is_a(self, class: &str) -> bool {
        let classes = DEFS.get(self.0).and_then(|text| text.lines().next());
        classes.is_some_and(|line| line.split(' ').any(|name| name == class))
    }

    /// A field that the record lacks is `Unset`.
    pub fn get(self, field: &str) -> Init {
        let found =
            DEFS.get(self.0).and_then(|it| it.split_once(&format!(" {field} = ")));
        found.map_or(Init::Unset, |(_, mut text)| read(&mut text))
    }

    /// Whether an `SDNode` has a property, such as `SDNPCommutative`.
    pub fn has(self, property: &'static str) -> bool {
        self.get("Properties").list().contains(&Init::Def(Record(property)))
    }
}

/// Each of these takes the value for one kind. Any other gives nothing, or else stops.
impl Init {
    pub fn int(self) -> i64 {
        if let Init::Int(number) = self { number } else { 0 }
    }

    pub fn text(self) -> &'static str {
        if let Init::Text(text) = self { text } else { "" }
    }

    pub fn list(self) -> Vec<Init> {
        if let Init::List(items) = self { items } else { vec![] }
    }

    pub fn args(self) -> Vec<(Init, Name)> {
        if let Init::Dag(_, _, args) = self { args } else { vec![] }
    }

    pub fn def(&self) -> Record {
        if let Init::Def(record) = self { *record } else { panic!("{self:?} is no def") }
    }
}

fn eat(text: &mut &'static str, mark: &str) -> bool {
    let rest = text.trim_start_matches([' ', ',']).strip_prefix(mark);
    rest.map(|rest| *text = rest).is_some()
}

fn until(text: &mut &'static str, end: &str) -> &'static str {
    let (inside, rest) = text.split_once(end).expect("an end");
    *text = rest;
    inside
}

fn word(text: &mut &'static str) -> &'static str {
    eat(text, "");
    let end = text.find([' ', ',', ':', ';', ')', ']']).filter(|&end| end > 0);
    let word;
    (word, *text) = text.split_at(end.expect("a value"));
    word
}

fn name(text: &mut &'static str) -> Name {
    eat(text, ":$").then(|| word(text))
}

fn read(text: &mut &'static str) -> Init {
    if eat(text, "[{") {
        Init::Text(until(text, "}]"))
    } else if eat(text, "\"") {
        Init::Text(until(text, "\""))
    } else if eat(text, "[") {
        Init::List(std::iter::from_fn(|| (!eat(text, "]")).then(|| read(text))).collect())
    } else if eat(text, "(") {
        let (operator, own) = (Record(word(text)), name(text));
        let next = || (!eat(text, ")")).then(|| (read(text), name(text)));
        Init::Dag(operator, own, std::iter::from_fn(next).collect())
    } else {
        match word(text) {
            "?" => Init::Unset,
            word => word.parse().map_or(Init::Def(Record(word)), Init::Int),
        }
    }
}
