//! Given: a SelectionDAG, read from a dump and printed as one.

use std::fmt;

// ANCHOR: types
/// One result of one node: `t7:1` in a dump.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    pub node: usize,
    pub result: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    pub opcode: String,     // add, Constant, RISCVISD::CALL, ADDI
    pub types: Vec<String>, // i32, ch, glue
    pub operands: Vec<Value>,
    pub flags: String,  // nsw, disjoint
    pub memory: String, // (load (s8) from %ir.p)
    pub detail: String, // <100> of a constant, "zext from i8" of a load
}

pub struct Dag {
    pub title: String,
    pub nodes: Vec<Node>,
    pub root: usize,
}
// ANCHOR_END: types

impl Node {
    /// Whether it has the opcode that an `SDNode` calls `ISD::ADD`, or a dump `add`.
    pub fn is(&self, opcode: &str) -> bool {
        self.opcode.eq_ignore_ascii_case(opcode.strip_prefix("ISD::").unwrap_or(opcode))
    }

    /// The number in a `Constant` or a `TargetConstant`.
    pub fn constant(&self) -> Option<i64> {
        let number = self.detail.trim_matches(['<', '>']).parse().ok();
        number.filter(|_| self.opcode.ends_with("Constant"))
    }

    /// A dump writes such a node inside its users.
    fn is_inline(&self) -> bool {
        self.operands.is_empty() && !self.is("EntryToken")
    }
}

impl Dag {
    /// Adds a node, unless there is one just like it. Glue cannot be shared.
    pub fn add(&mut self, new: Node) -> Value {
        let is_same =
            |old: &Node| *old == Node { flags: old.flags.clone(), ..new.clone() };
        let is_shareable = !new.types.iter().any(|ty| ty == "glue");
        let node = self.nodes.iter().position(is_same).filter(|_| is_shareable);
        let Some(node) = node else {
            self.nodes.push(new);
            return Value { node: self.nodes.len() - 1, result: 0 };
        };
        // It now stands for both, so it keeps only the flags that are true of both.
        let common =
            new.flags.split(' ').filter(|it| self.nodes[node].flags.contains(it));
        self.nodes[node].flags = common.collect::<Vec<_>>().join(" ");
        Value { node, result: 0 }
    }

    /// The leaf that a dump writes as `text`, such as `TargetConstant:i32<4>`.
    pub fn leaf(&mut self, text: &str) -> Value {
        let (opcode, rest) = text.split_once(':').expect("a leaf");
        let (ty, detail) =
            rest.split_at(rest.find(['<', ' ', ':']).unwrap_or(rest.len()));
        let (opcode, types, detail) = (opcode.into(), vec![ty.into()], detail.into());
        self.add(Node { opcode, types, detail, ..Node::default() })
    }

    pub fn type_of(&self, value: Value) -> &str {
        &self.nodes[value.node].types[value.result]
    }

    /// `top` and all that lies below it, each node after its operands.
    pub fn below(&self, top: usize) -> Vec<usize> {
        fn visit(dag: &Dag, node: usize, order: &mut Vec<usize>) {
            if !order.contains(&node) {
                dag.nodes[node].operands.iter().for_each(|it| visit(dag, it.node, order));
                order.push(node);
            }
        }
        let mut order = vec![];
        visit(self, top, &mut order);
        order
    }

    /// How often the nodes that the root needs use `value`.
    pub fn uses(&self, value: Value) -> usize {
        let users = self.below(self.root).into_iter();
        users.flat_map(|it| &self.nodes[it].operands).filter(|it| **it == value).count()
    }

    /// Gives every user of `old` the value `new` instead.
    pub fn replace(&mut self, old: Value, new: Value) {
        for operand in self.nodes.iter_mut().flat_map(|node| &mut node.operands) {
            if *operand == old {
                *operand = new;
            }
        }
        if self.root == old.node {
            self.root = new.node;
        }
    }

    /// A value as a dump writes it among operands.
    pub fn text(&self, value: Value) -> String {
        match &self.nodes[value.node] {
            it if it.is_inline() => format!("{}:{}{}", it.opcode, it.types[0], it.detail),
            _ if value.result == 0 => format!("t{}", value.node),
            _ => format!("t{}:{}", value.node, value.result),
        }
    }

    fn read_line(&mut self, line: &str) {
        let Some((left, right)) = line.split_once(" = ") else { return };
        let (label, types) = left.trim().split_once(": ").expect("tN: TYPES");
        let (opcode, mut rest) =
            right.split_at(right.find([' ', '<']).unwrap_or(right.len()));
        let mut node = Node { opcode: opcode.into(), ..Node::default() };
        node.types = types.split(',').map(String::from).collect();
        if let Some((inside, after)) =
            rest.strip_prefix('<').and_then(|it| it.split_once('>'))
        {
            let (memory, detail) =
                inside.split_at(inside.rfind(')').map_or(0, |at| at + 1));
            (node.memory, node.detail) =
                (memory.into(), detail.trim_start_matches(", ").into());
            rest = after;
        }
        let is_flag = |it: &&str| it.chars().all(char::is_alphabetic);
        let words = rest.split_whitespace();
        node.flags = words.clone().take_while(is_flag).collect::<Vec<_>>().join(" ");
        let operands = words.skip_while(is_flag).collect::<Vec<_>>().join(" ");
        for text in operands.split(", ").filter(|it| !it.is_empty()) {
            node.operands.push(labelled(text).unwrap_or_else(|| self.leaf(text)));
        }
        self.root = labelled(label).expect("a label such as t7").node;
        self.nodes[self.root] = node;
    }
}

fn labelled(text: &str) -> Option<Value> {
    let (node, result) = text.split_once(':').unwrap_or((text, "0"));
    Some(Value {
        node: node.strip_prefix('t')?.parse().ok()?,
        result: result.parse().ok()?,
    })
}

/// Each block of each dump that the command line names. Node `t7` is `nodes[7]`.
pub fn blocks() -> Vec<Dag> {
    let mut dags = vec![];
    for path in std::env::args().skip(1) {
        let dump =
            std::fs::read_to_string(&path).unwrap_or_else(|why| panic!("{path}: {why}"));
        for block in dump.split("selection DAG: ").skip(1) {
            let labels = block
                .split([' ', ':', ',', '\n'])
                .filter_map(labelled)
                .map(|it| it.node + 1);
            let nodes = vec![Node::default(); labels.max().unwrap_or(0)];
            let title = block.lines().next().unwrap_or_default().into();
            let mut dag = Dag { title, nodes, root: 0 };
            block.lines().for_each(|line| dag.read_line(line));
            for value in dag.nodes.iter().flat_map(|node| &node.operands) {
                let is_defined = !dag.nodes[value.node].opcode.is_empty();
                assert!(is_defined, "the dump uses t{}, and lacks its line", value.node);
            }
            dags.push(dag);
        }
    }
    dags
}

impl fmt::Display for Dag {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let nodes = self.below(self.root);
        writeln!(out, "Selected selection DAG: {}", self.title)?;
        writeln!(out, "SelectionDAG has {} nodes:", nodes.len())?;
        for id in nodes.into_iter().filter(|&id| !self.nodes[id].is_inline()) {
            let Node { opcode, types, operands, flags, memory, detail } = &self.nodes[id];
            let operands: Vec<_> = operands.iter().map(|&it| self.text(it)).collect();
            let head = format!("{opcode} {flags}");
            let inside = match memory.as_str() {
                "" if detail.is_empty() => String::new(),
                "" => format!("<{detail}>"),
                _ => format!("<Mem:{memory}>"),
            };
            let line = format!("{}{inside} {}", head.trim_end(), operands.join(", "));
            writeln!(out, "  t{id}: {} = {}", types.join(","), line.trim_end())?;
        }
        Ok(())
    }
}
