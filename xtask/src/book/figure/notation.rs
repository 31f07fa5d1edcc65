//! The tree that a figure draws. It is made from a pattern or a `dag`, or else read from a tool's
//! output in TableGen's notation: `(add:{ *:[i32] } GPR:$a, (imm)<<P:Predicate_simm12>>:$b)`.

use std::fmt;

use isel::patterns::{Kind, Node};
use isel::tablegen::Value;

/// A node, with everything below it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tree {
    /// The operator, or the leaf's value.
    pub label: String,
    /// Whether it stood in brackets, as an operator does even when it has no arguments.
    pub is_operator: bool,
    /// Its type sets, such as `{ *:[i32] }`.
    pub types: Vec<String>,
    /// What stood in `<<` and `>>`: predicates and transforms.
    pub notes: Vec<String>,
    /// Its name, with the `$`.
    pub name: Option<String>,
    /// Its arguments.
    pub children: Vec<Tree>,
}

impl Tree {
    /// One side of an expanded pattern.
    pub fn of_pattern(node: Node<'_>) -> Self {
        let label = match node.kind() {
            Kind::Int(value) => value.to_string(),
            _ => node.record().map_or("?", |record| record.name()).to_owned(),
        };
        let set = |result| format!("{{ *:[{}] }}", node.ty(result).map_or("", |ty| ty.name));
        let predicates =
            node.predicates().map(|it| format!("P:Predicate_{}", it.fragment().name()));
        Tree {
            label,
            is_operator: !node.is_leaf(),
            types: (0..node.results()).map(set).collect(),
            notes: predicates
                .chain(node.transform().map(|it| format!("X:{}", it.name())))
                .collect(),
            name: node.name().map(|name| format!("${name}")),
            children: node.children().map(Self::of_pattern).collect(),
        }
    }

    /// A value as it is written, with the name that it has as an argument.
    pub fn of_value(value: Value<'_>, name: Option<&str>) -> Self {
        let dag = value.as_dag();
        let arguments = dag.into_iter().flat_map(|dag| dag.args());
        Tree {
            label: dag.map_or(value, |dag| dag.operator()).to_string(),
            is_operator: dag.is_some(),
            name: name.or(dag.and_then(|dag| dag.name())).map(|name| format!("${name}")),
            children: arguments.map(|it| Self::of_value(it.value, it.name)).collect(),
            ..Tree::default()
        }
    }

    /// Reads the tree at the start of `text`, and ignores what follows it.
    pub fn parse(text: &str) -> Option<Self> {
        Reader { rest: text, depth: 0 }.tree()
    }

    /// Whether `test` holds of this node or of one below it.
    pub fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.children.iter().any(|child| child.any(test))
    }
}

/// The shape alone: no types, notes or names.
impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_operator {
            return f.write_str(&self.label);
        }
        write!(f, "({}", self.label)?;
        for (index, child) in self.children.iter().enumerate() {
            write!(f, "{} {child}", if index == 0 { "" } else { "," })?;
        }
        f.write_str(")")
    }
}

struct Reader<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Reader<'a> {
    const DEEPEST: usize = 256;

    fn tree(&mut self) -> Option<Tree> {
        self.rest = self.rest.trim_start();
        let is_operator = self.eat("(");
        let label = self.word(&[':', ',', ')', ' ', '\n']).to_owned();
        let mut tree = Tree { label, is_operator, ..Tree::default() };
        self.suffixes(&mut tree)?;
        if is_operator {
            self.arguments(&mut tree)?;
            self.suffixes(&mut tree)?;
        }
        Some(tree).filter(|tree| !tree.label.is_empty())
    }

    fn arguments(&mut self, tree: &mut Tree) -> Option<()> {
        self.depth += 1;
        while self.depth < Self::DEEPEST {
            self.rest = self.rest.trim_start_matches([',', ' ', '\n']);
            if self.eat(")") {
                self.depth -= 1;
                return Some(());
            }
            tree.children.push(self.tree()?);
        }
        None
    }

    fn suffixes(&mut self, tree: &mut Tree) -> Option<()> {
        loop {
            if self.eat("<<") {
                let (note, rest) = self.rest.split_once(">>")?;
                tree.notes.push(note.to_owned());
                self.rest = rest;
            } else if self.eat(":$pred:") {
                // The name by which a predicate knows the node. It is no part of the pattern.
                self.word(&[',', ')', ' ', '\n']);
            } else if self.eat(":") {
                let word = self.word(&[':', ',', ')', ' ', '\n']).to_owned();
                if word.starts_with('$') { tree.name = Some(word) } else { tree.types.push(word) }
            } else {
                return Some(());
            }
        }
    }

    /// Reads up to `<<` or one of `ends`, but not inside brackets or a string.
    fn word(&mut self, ends: &[char]) -> &'a str {
        let (mut open, mut quoted) = (0, false);
        let end = self.rest.char_indices().find(|&(at, c)| {
            if open == 0 && !quoted && (ends.contains(&c) || self.rest[at..].starts_with("<<")) {
                return true;
            }
            match c {
                '"' => quoted = !quoted,
                '(' | '[' | '{' | '<' if !quoted => open += 1,
                ')' | ']' | '}' | '>' if !quoted => open -= 1,
                _ => {}
            }
            false
        });
        let (word, rest) = self.rest.split_at(end.map_or(self.rest.len(), |(at, _)| at));
        self.rest = rest;
        word
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_a_typed_pattern() {
        let text = "(add:{ *:[i32] } GPR:{ *:[i32 i64] }:$a, \
                    (imm:{ *:[i32] })<<P:Predicate_small>>:$b) - Complexity = 7";
        let tree = Tree::parse(text).unwrap();
        assert_eq!(tree.to_string(), "(add GPR, (imm))");
        assert_eq!(tree.children[0].types, ["{ *:[i32 i64] }"]);
        assert_eq!(tree.children[1].notes, ["P:Predicate_small"]);
        assert_eq!(tree.children[1].name.as_deref(), Some("$b"));
    }

    #[test]
    fn reads_any_value_as_a_leaf() {
        let tree = Tree::parse(r#"(op:$o ?:$x, "a, (b", [1, 2], { 0, 1 }, -1)"#).unwrap();
        assert_eq!(tree.to_string(), r#"(op ?, "a, (b", [1, 2], { 0, 1 }, -1)"#);
        assert_eq!(tree.name.as_deref(), Some("$o"));
    }

    #[test]
    fn refuses_what_is_unfinished_or_too_deep() {
        assert_eq!(Tree::parse("(add a, (b"), None);
        assert_eq!(Tree::parse(&"(a ".repeat(100_000)), None);
    }
}
