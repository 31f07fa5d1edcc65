//! What to show of a SelectionDAG, and in how few words.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Edge, EdgeKind, Graph, Item, ItemId, Look};
use isel_dag::{Dag, Isd, Node, NodeId, Payload, SymbolKind, Type, Value};

/// The most characters that an inline leaf or a note may take. The tooltip has the rest.
const MAX_WORD: usize = 28;

/// The choices for a drawing of a [`Dag`].
///
/// By default it shows all that the root needs. Leaves are written inside their users, as a dump
/// writes them, and so is the `EntryToken`, whose many edges would otherwise cross everything.
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture<'a> {
    dag: &'a Dag,
    only: Option<Vec<NodeId>>,
    marked: FxHashSet<NodeId>,
    marked_edges: FxHashSet<(NodeId, NodeId)>,
    shades: Vec<(String, Vec<NodeId>)>,
    /// Nodes that get a box although they would be written inline.
    boxed: FxHashSet<NodeId>,
}

impl<'a> Picture<'a> {
    /// The whole of `dag`.
    pub fn of(dag: &'a Dag) -> Picture<'a> {
        let (marked, marked_edges, boxed) = Default::default();
        Picture { dag, only: None, marked, marked_edges, shades: Vec::new(), boxed }
    }

    /// Shows only these nodes, and faintly their operands.
    pub fn only(mut self, nodes: &[NodeId]) -> Self {
        self.only = Some(nodes.to_vec());
        self.boxed(nodes)
    }

    /// Gives these leaves, or the `EntryToken`, boxes of their own.
    pub fn boxed(mut self, nodes: &[NodeId]) -> Self {
        self.boxed.extend(nodes);
        self
    }

    /// Highlights nodes.
    pub fn mark(mut self, nodes: &[NodeId]) -> Self {
        self.marked.extend(nodes);
        self
    }

    /// Highlights the edges from each node of `path` to the next, which is its operand.
    pub fn mark_path(mut self, path: &[NodeId]) -> Self {
        self.marked_edges.extend(path.windows(2).map(|pair| (pair[0], pair[1])));
        self
    }

    /// Shades nodes as one group, such as those that a pattern covers. The first is its root.
    pub fn shade(mut self, label: impl Into<String>, nodes: &[NodeId]) -> Self {
        self.boxed.extend(nodes.first());
        self.shades.push((label.into(), nodes.to_vec()));
        self
    }

    /// The drawing, with a title and a description that may be replaced.
    pub fn graph(&self) -> Graph {
        let (shown, full) = self.shown();
        let mut graph = Graph::new();
        let items =
            shown.iter().enumerate().map(|(n, &id)| (id, graph.add(self.item(id, n >= full))));
        let items: FxHashMap<NodeId, ItemId> = items.collect();
        for &user in &shown[..full] {
            for &value in &self.dag[user].operands {
                match items.get(&value.node) {
                    Some(&used) => graph.connect(items[&user], used, self.edge(user, value)),
                    None => {
                        let edge = self.edge(user, value);
                        let edge = edge.marked(edge.marked || self.marked.contains(&value.node));
                        graph.inline(items[&user], brief(&self.dag[value.node]), edge);
                    }
                }
            }
        }
        for (label, nodes) in &self.shades {
            let members: Vec<ItemId> =
                nodes.iter().filter_map(|id| items.get(id).copied()).collect();
            graph.shade(label, &members);
        }
        graph.title.clone_from(&self.dag.name);
        let lines: Vec<String> =
            shown[..full].iter().map(|&id| self.dag.line(id).to_string()).collect();
        graph.description = lines.join("; ");
        graph
    }

    /// The nodes that get a box, and how many of them, from the start, show their operands.
    fn shown(&self) -> (Vec<NodeId>, usize) {
        // MIR has no one root.
        let unused = || self.dag.nodes().filter(|&id| self.dag.uses(id).is_empty()).collect();
        let roots = || self.dag.root().map_or_else(unused, |root| vec![root.node]);
        let mut seen = FxHashSet::default();
        let mut shown: Vec<NodeId> = self.only.clone().unwrap_or_else(roots);
        shown.retain(|&id| seen.insert(id));
        let (chosen, mut full) = (shown.len(), 0);
        while full < if self.only.is_some() { chosen } else { shown.len() } {
            let operands = self.dag[shown[full]].operands.iter().map(|value| value.node);
            shown.extend(operands.filter(|&id| self.has_box(id) && seen.insert(id)));
            full += 1;
        }
        (shown, full)
    }

    fn has_box(&self, id: NodeId) -> bool {
        let node = &self.dag[id];
        !node.operands.is_empty()
            || node.opcode.is_machine()
            || node.is_unshown()
            || matches!(node.payload, Payload::Instruction(_))
            || self.boxed.contains(&id)
    }

    fn item(&self, id: NodeId, faded: bool) -> Item {
        let node = &self.dag[id];
        let label = node.label.map(|label| label.to_string()).unwrap_or_default();
        let look = match () {
            () if faded && !node.is_inline() || node.is_unshown() => Look::Faded,
            () if node.opcode.is_machine() => Look::Machine,
            () if node.operands.is_empty() => Look::Leaf,
            () => Look::Operator,
        };
        if let Payload::Instruction(it) = &node.payload {
            let item = Item::new(node.opcode.to_string()).aside(&it.ty).tooltip(&it.line);
            let item =
                item.tag(&it.name).key(&it.name).look(look).marked(self.marked.contains(&id));
            return if it.note.is_empty() { item } else { item.note(shortened(&it.note)) };
        }
        let text = match node.payload {
            Payload::CondCode(_) => node.opcode.to_string(),
            _ if node.is_inline() && !node.opcode.is_machine() => {
                shortened(&format!("{}{}", node.opcode, node.details()))
            }
            _ => node.opcode.to_string(),
        };
        let tooltip = match node.label {
            Some(_) => self.dag.line(id).to_string(),
            None => self.dag.operand_text(id.into()).to_string(),
        };
        // A copy that is only context is told from the others by its register.
        let aside = match node.operands.get(1) {
            Some(from) if faded && node.is(Isd::CopyFromReg) => brief(&self.dag[from.node]),
            _ => node.types_text().to_string(),
        };
        let key = if label.is_empty() { tooltip.clone() } else { label.clone() };
        let item = Item::new(text).aside(aside).tooltip(tooltip);
        let item = item.tag(label).key(key).look(look).marked(self.marked.contains(&id));
        match note(node) {
            Some(note) if !faded => item.note(shortened(&note)),
            _ => item,
        }
    }

    fn edge(&self, user: NodeId, value: Value) -> Edge {
        let kind = match self.dag.type_of(value) {
            Type::CHAIN if !self.dag[value.node].is_inline() => EdgeKind::Chain,
            Type::GLUE => EdgeKind::Glue,
            _ => EdgeKind::Value,
        };
        // The style of a chain or glue edge already says which result it is.
        let result = (kind == EdgeKind::Value && value.result > 0).then_some(value.result);
        Edge { kind, result, marked: self.marked_edges.contains(&(user, value.node)) }
    }
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_WORD) {
        Some(_) => text.chars().take(MAX_WORD - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// A leaf in a word.
fn brief(node: &Node) -> String {
    shortened(&match &node.payload {
        Payload::Integer { value, .. } => value.to_string(),
        Payload::Float(float) => format!("{:?}", float.value()),
        Payload::Register(register) => register.to_string(),
        Payload::ValueType(ty) => ty.to_string(),
        Payload::FrameIndex(index) => format!("frame {index}"),
        Payload::BasicBlock(text) => text.split(' ').next().unwrap_or(text).to_owned(),
        Payload::Symbol(symbol) => {
            let name = match symbol.kind {
                SymbolKind::Global => &symbol.text[symbol.text.find('@').unwrap_or(0)..],
                SymbolKind::External => &symbol.text,
                _ => node.opcode.printed().trim_start_matches("Target"),
            };
            if symbol.offset == 0 { name.to_owned() } else { format!("{name}{:+}", symbol.offset) }
        }
        _ => match node.label {
            Some(label) if node.is(Isd::EntryToken) => label.to_string(),
            _ => node.opcode.to_string(),
        },
    })
}

/// What a pattern might ask of an operation besides its opcode and type.
fn note(node: &Node) -> Option<String> {
    let mut words: Vec<String> = node.flags.words().map(str::to_owned).collect();
    match &node.payload {
        Payload::Memory(memory) => {
            words.extend(memory.operand.volatile.then(|| "volatile".to_owned()));
            let ty = memory.memory_type;
            words.extend(
                memory.extension.zip(ty).map(|(how, ty)| format!("{} from {ty}", how.word())),
            );
            words.extend(ty.filter(|_| memory.truncating).map(|ty| format!("trunc to {ty}")));
            words.extend(memory.indexing.map(|mode| mode.word().to_owned()));
        }
        Payload::Shuffle(_) => words = vec![node.details().to_string()],
        _ => {}
    }
    (!words.is_empty()).then(|| words.join(" "))
}
