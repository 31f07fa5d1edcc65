//! From the lines of a block to its DAG. An operand may be defined after its user, as every one
//! is in a `Cannot select` error, so all the lines are read before any is connected.

use isel_source::{Diagnostic, Span, plural};
use rustc_hash::FxHashMap;

use super::blocks::{Block, Kind};
use super::statement::{self, Statement, WrittenOperand};
use super::{Result, Totals, shape};
use crate::{Dag, Isd, Label, NewNode, Node, NodeId, Opcode, Payload, Type, Value, codes};

/// The highest result that a node which is not shown may be asked for.
const MAX_UNSHOWN_RESULT: u32 = 31;

pub(super) fn dag(
    block: Block,
    totals: &mut Totals,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Dag> {
    let mut dag = Dag::new(block.name.clone());
    (dag.block_number, dag.stage, dag.span) = (block.number, block.stage(), block.span);
    dag.is_fragment = matches!(block.kind, Kind::Error | Kind::Fragment);

    let mut builder = Builder { dag, definitions: Vec::new(), by_label: FxHashMap::default() };
    for (index, line) in block.lines.iter().enumerate() {
        let statement = statement::read(line, &mut builder.dag, totals)?;
        builder.define(statement, Some(index), &block)?;
    }
    let written = builder.definitions.len();
    builder.define_missing(&block, warnings)?;
    let ids = (0..builder.definitions.len()).map(|index| builder.connect(index, warnings));
    let ids = ids.collect::<Result<Vec<NodeId>>>()?;

    let mut dag = builder.dag;
    totals.nodes += dag.id_limit();
    list_in_order(&mut dag, &ids, written);
    let root = find_root(&dag, &block, &ids[..written])?;
    dag.set_root(
        root.value(dag[root].result_of_type(Type::CHAIN).filter(|_| !dag.is_fragment).unwrap_or(0)),
    );
    check_complete(&dag, &block, root, warnings)?;
    Ok(dag)
}

struct Definition {
    statement: Statement,
    /// An index into the block's lines; none if it was only mentioned.
    line: Option<usize>,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    Waiting,
    /// Its operands are being added.
    Started,
    Added(NodeId),
}

struct Builder {
    dag: Dag,
    definitions: Vec<Definition>,
    by_label: FxHashMap<Label, usize>,
}

fn graph_error(message: String) -> Diagnostic {
    Diagnostic::error(codes::DUMP_GRAPH, message)
}

impl Builder {
    fn define(&mut self, statement: Statement, line: Option<usize>, block: &Block) -> Result<()> {
        let Some(label) = statement.node.label else { return Ok(()) };
        if let Label::Number(number) = label {
            self.dag.next_label = self.dag.next_label.max(number.saturating_add(1));
        }
        let Some(&earlier) = self.by_label.get(&label) else {
            self.by_label.insert(label, self.definitions.len());
            self.definitions.push(Definition { statement, line, state: State::Waiting });
            return Ok(());
        };
        // An error prints a shared node once for each path to it.
        let earlier = &self.definitions[earlier];
        let text = |line: Option<usize>| line.map(|line| &block.lines[line].text);
        if text(earlier.line) == text(line) {
            return Ok(());
        }
        Err(graph_error(format!("`{label}` is defined twice"))
            .at(statement.node.span, "again here")
            .also(earlier.statement.node.span, "first here")
            .help(
                "give one another label, or if these are two DAGs, put an empty line between them",
            ))
    }

    /// Gives a definition to each label that has none, or says why it cannot.
    fn define_missing(&mut self, block: &Block, warnings: &mut Vec<Diagnostic>) -> Result<()> {
        let mut guessed = None;
        for user in 0..self.definitions.len() {
            for position in 0..self.definitions[user].statement.operands.len() {
                let operand = self.definitions[user].statement.operands[position];
                let WrittenOperand::Labelled { label, result, span } = operand else { continue };
                if !self.by_label.contains_key(&label) {
                    let node = self.stand_in(label, span, block)?;
                    self.define(Statement { node, operands: Vec::new() }, None, block)?;
                }
                let used = &self.definitions[self.by_label[&label]];
                if used.line.is_none()
                    && used.statement.node.is_unshown()
                    && result <= MAX_UNSHOWN_RESULT
                {
                    let ty = self.guess_type(user, position);
                    guessed = guessed.or((ty != Type::CHAIN).then_some((label, span)));
                    let types = &mut self.definitions[self.by_label[&label]].statement.node.types;
                    types.resize(types.len().max(result as usize + 1), Type::UNTYPED);
                    if types[result as usize] == Type::UNTYPED {
                        types[result as usize] = ty;
                    }
                }
            }
        }
        warnings.extend(guessed.map(|(label, span)| {
            let message =
                format!("`{label}` is not shown, so its opcode is unknown and its type is a guess");
            Diagnostic::warning(codes::DUMP_INCOMPLETE, message)
                .at(span, "")
                .help("give all the lines of the error, or the whole DAG from `isel dump`")
        }));
        Ok(())
    }

    fn stand_in(&self, label: Label, span: Span, block: &Block) -> Result<Node> {
        let new = if self.dag.is_fragment {
            NewNode::new(Opcode::UNSHOWN, &[Type::UNTYPED], &[])
        } else if label == Label::Number(0) && block.count.is_none() {
            NewNode::new(Isd::EntryToken, &[Type::CHAIN, Type::GLUE], &[])
        } else {
            let help = match block.count {
                Some(_) => "a line of the dump is missing: copy all of it again".to_owned(),
                None => format!(
                    "an argument is written `{label}: i32,ch = CopyFromReg t0, Register:i32 %0`"
                ),
            };
            return Err(graph_error(format!("`{label}` is not defined")).at(span, "").help(help));
        };
        Ok(Node { label: Some(label), span, ..new.0 })
    }

    /// The likeliest type of an operand that is not shown.
    fn guess_type(&self, user: usize, position: usize) -> Type {
        let Statement { node, operands } = &self.definitions[user].statement;
        // Only glue comes after a chain.
        let is_chained = node.types.iter().rev().take(2).any(|&ty| ty == Type::CHAIN);
        if node.is(Isd::TokenFactor) || (is_chained && position == 0) {
            return Type::CHAIN;
        }
        let siblings = operands.iter().rev().take(4).filter_map(|operand| match *operand {
            WrittenOperand::Leaf(id) => Some(self.dag[id].types[0]),
            WrittenOperand::Labelled { label, result, .. } => {
                let sibling = &self.definitions[*self.by_label.get(&label)?].statement.node;
                sibling.types.get(result as usize).copied()
            }
        });
        let own = (!is_chained && !node.is(Isd::SETCC)).then_some(node.types[0]);
        let mut candidates = own.into_iter().chain(siblings).chain([node.types[0]]);
        candidates.find(|ty| ty.bits().is_some()).unwrap_or(Type::UNTYPED)
    }

    /// Adds a definition to the DAG, after everything that it uses.
    fn connect(&mut self, start: usize, warnings: &mut Vec<Diagnostic>) -> Result<NodeId> {
        let mut stack = vec![(start, 0)];
        loop {
            if let State::Added(id) = self.definitions[start].state {
                return Ok(id);
            }
            let top = stack.len() - 1;
            let (index, position) = stack[top];
            stack[top].1 += 1;
            self.definitions[index].state = State::Started;
            match self.definitions[index].statement.operands.get(position) {
                None => {
                    self.definitions[index].state = State::Added(self.add(index, warnings)?);
                    stack.pop();
                }
                Some(WrittenOperand::Leaf(_)) => {}
                Some(&WrittenOperand::Labelled { label, span, .. }) => {
                    let used = self.by_label[&label];
                    match self.definitions[used].state {
                        State::Waiting => stack.push((used, 0)),
                        State::Started => return Err(self.cycle(&stack, used, span)),
                        State::Added(_) => {}
                    }
                }
            }
        }
    }

    fn cycle(&self, stack: &[(usize, usize)], used: usize, span: Span) -> Diagnostic {
        let members = stack.iter().map(|&(index, _)| index).skip_while(|&index| index != used);
        let labels =
            members.chain([used]).filter_map(|index| self.definitions[index].statement.node.label);
        let mut labels: Vec<String> = labels.map(|label| label.to_string()).collect();
        if labels.len() > 10 {
            labels.splice(5..labels.len() - 3, ["…".to_owned()]);
        }
        graph_error(format!("these nodes form a cycle: {}", labels.join(" → ")))
            .at(span, "this operand closes it")
            .help("a node cannot depend on itself, even through a chain")
    }

    /// Adds a definition whose operands have all been added.
    fn add(&mut self, index: usize, warnings: &mut Vec<Diagnostic>) -> Result<NodeId> {
        let Statement { node, operands } = &self.definitions[index].statement;
        let operands =
            operands.iter().map(|&operand| self.value(operand)).collect::<Result<_>>()?;
        let mut node = Node { operands, ..node.clone() };
        shape::complete(&mut node, &mut self.dag, warnings)?;
        // A leaf on a line of its own is the same node as that leaf in place.
        if !node.operands.is_empty() || node.opcode.is_machine() {
            return Ok(self.dag.push(node));
        }
        let (label, span) = (node.label, node.span);
        let id = self.dag.add_as_is(node);
        let leaf = &mut self.dag.slots[id.index()].node;
        if leaf.label.is_none() {
            (leaf.label, leaf.span) = (label, span);
        }
        Ok(id)
    }

    fn value(&self, operand: WrittenOperand) -> Result<Value> {
        let (label, result, span) = match operand {
            WrittenOperand::Leaf(id) => return Ok(id.into()),
            WrittenOperand::Labelled { label, result, span } => (label, result, span),
        };
        let State::Added(id) = self.definitions[self.by_label[&label]].state else {
            unreachable!("operands are added before their users")
        };
        let count = self.dag[id].types.len();
        if result as usize >= count {
            return Err(graph_error(format!("`{label}` has no result {result}"))
                .at(span, "")
                .also(self.dag[id].span, format!("it has {}", plural(count, "result")))
                .help("results count from 0, in the order of the types before `=`"));
        }
        Ok(id.value(result))
    }
}

/// Lists the nodes as the text did, so that they print in the same order, after any others.
fn list_in_order(dag: &mut Dag, defined: &[NodeId], written: usize) {
    let mut place = vec![0; dag.id_limit()];
    for (index, id) in defined[..written].iter().enumerate() {
        place[id.index()] = index + 1;
    }
    let mut nodes: Vec<_> = dag.nodes().collect();
    nodes.sort_by_key(|id| place[id.index()]);
    nodes.into_iter().for_each(|id| dag.reposition(id, None));
}

/// LLVM prints the root last, and first in an error. People write it at either end.
fn find_root(dag: &Dag, block: &Block, written: &[NodeId]) -> Result<NodeId> {
    let is_top = |id: &&NodeId| dag.uses(**id).is_empty() && !dag[**id].operands.is_empty();
    let root = match block.kind {
        Kind::Error => written.first(),
        _ if block.count.is_some() => written.last(),
        _ => written.iter().rfind(is_top).or(written.last()),
    };
    root.copied().ok_or_else(|| {
        Diagnostic::error(codes::DUMP_INCOMPLETE, "no nodes follow this line")
            .at(block.span, "")
            .help("the dump was cut short: copy all of it again")
    })
}

/// Compares the DAG with the count in its heading, or if it has none, looks for loose ends.
fn check_complete(
    dag: &Dag,
    block: &Block,
    root: NodeId,
    warnings: &mut Vec<Diagnostic>,
) -> Result<()> {
    let Some((count, span)) = block.count else {
        let is_loose =
            |&id: &NodeId| id != root && dag.uses(id).is_empty() && !dag[id].operands.is_empty();
        warnings.extend(dag.nodes().find(is_loose).map(|id| {
            Diagnostic::warning(codes::DUMP_INCOMPLETE, "nothing uses this node, so it is dead")
                .at(dag[id].span, "")
                .also(dag[root].span, "the root")
                .help(
                    "make it an operand of another node, such as a `CopyToReg` or a `TokenFactor`",
                )
        }));
        return Ok(());
    };
    let found = dag.id_limit();
    if found + lookalikes(dag) >= count {
        return Ok(());
    }
    let message = format!("the dump should have {}, but has {found}", plural(count, "node"));
    let indents: Vec<usize> = block.lines.iter().map(|line| line.indent).collect();
    let ends_inside =
        indents.last() > indents.iter().min() || !dag[root].types.contains(&Type::CHAIN);
    let is_cut = ends_inside || !block.followed;
    let new = if is_cut { Diagnostic::error } else { Diagnostic::warning };
    let diagnostic = new(codes::DUMP_INCOMPLETE, message)
        .at(dag[root].span, "it ends here")
        .also(span, "")
        .also(block.ended_by, "this is no node: if the dump goes on after it, delete it")
        .help(
            "if it was cut short, copy it again; if you edited it, delete the line with the count",
        );
    if is_cut {
        return Err(diagnostic);
    }
    warnings.push(diagnostic);
    Ok(())
}

/// How many more nodes LLVM may have counted, because different leaves can print alike.
fn lookalikes(dag: &Dag) -> usize {
    let is_vague = |node: &Node| {
        matches!(node.payload, Payload::Float(_) | Payload::Symbol(_))
            || node.is(Isd::RegisterMask)
            || node.is(Isd::MCSymbol)
            || (node.opcode.is_machine() && node.operands.is_empty())
    };
    dag.nodes()
        .filter(|&id| is_vague(&dag[id]))
        .map(|id| dag.uses(id).len().saturating_sub(1))
        .sum()
}
