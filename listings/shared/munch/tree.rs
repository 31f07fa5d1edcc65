//! Step 1: a pattern is two trees.

// ANCHOR: tree
use crate::records::{Init, Name, Record, derived};
use std::fmt;

#[derive(Clone)]
pub struct Tree {
    pub head: Record,        // add, GPR, SETEQ; `node` if there is none
    pub number: Option<i64>, // a literal
    pub name: Name,          // the `rs1` of GPR:$rs1
    pub children: Vec<Tree>,
    pub casts: Vec<Record>, // the `i32` of (i32 2)
    pub tests: Vec<Record>, // for step 2
    pub types: u8,          // for step 3
}

#[derive(Clone)]
pub struct Pattern {
    pub record: Record,
    pub source: Tree,
    pub result: Tree,
}
// ANCHOR_END: tree

// ANCHOR: read
pub fn read(init: &Init, name: Name) -> Tree {
    let mut tree = Tree {
        head: Record("node"),
        number: None,
        name,
        children: vec![],
        casts: vec![],
        tests: vec![],
        types: !0,
    };
    match init {
        Init::Int(number) => tree.number = Some(*number),
        Init::Def(record) => tree.head = *record,
        Init::Dag(operator, _, args) if operator.is_a("ValueType") => {
            tree = read(&args[0].0, args[0].1);
            tree.casts.push(*operator);
        }
        Init::Dag(operator, own_name, args) => {
            (tree.head, tree.name) = (*operator, name.or(*own_name));
            tree.children = args.iter().map(|(arg, name)| read(arg, *name)).collect();
        }
        _ => {}
    }
    tree
}
// ANCHOR_END: read

// ANCHOR: walk
impl Tree {
    /// This node and all below it.
    pub fn walk(&self) -> Vec<&Tree> {
        let mut all = vec![self];
        all.extend(self.children.iter().flat_map(Tree::walk));
        all
    }
}
// ANCHOR_END: walk

// ANCHOR: patterns
fn of_instruction(record: Record, written: &Init) -> Pattern {
    let mut source = read(written, None);
    if source.head.0 == "set" {
        let class = source.children[0].head;
        source = source.children.pop().unwrap();
        source.casts.push(class);
    }
    let mut result = read(&Init::Def(record), None);
    for (_, name) in record.get("InOperandList").args() {
        let named = source.walk().into_iter().find(|tree| tree.name == name);
        result.children.push(named.expect("each of `ins` is in the pattern").clone());
    }
    Pattern { record, source, result }
}

pub fn patterns() -> Vec<Pattern> {
    let mut all = vec![];
    for record in derived("Instruction") {
        if let [written] = &record.get("Pattern").list()[..] {
            all.push(of_instruction(record, written));
        }
    }
    for record in derived("Pattern") {
        let source = read(&record.get("PatternToMatch"), None);
        let result = read(&record.get("ResultInstrs").list()[0], None);
        all.push(Pattern { record, source, result });
    }
    all
}
// ANCHOR_END: patterns

// ANCHOR: print
impl fmt::Display for Tree {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut text = self.number.map_or(self.head.0.into(), |it| it.to_string());
        if !self.children.is_empty() {
            let children: Vec<_> = self.children.iter().map(Tree::to_string).collect();
            text = format!("({text} {})", children.join(", "));
        }
        for test in &self.tests {
            text += &format!("<<P:{}>>", test.0);
        }
        if let Some(name) = self.name {
            text += &format!(":${name}");
        }
        out.write_str(&text)
    }
}

/// Those for the instructions that the command line names.
pub fn chosen(mut patterns: Vec<Pattern>) -> Vec<Pattern> {
    patterns.retain(|it| std::env::args().any(|name| name == it.result.head.0));
    patterns
}
// ANCHOR_END: print
