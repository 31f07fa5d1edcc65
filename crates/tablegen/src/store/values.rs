//! Values and the expressions that will become values.
//!
//! A simple value fits in its [`ValueId`]. A compound one is a [`Node`], stored once however often
//! it is built, with a summary of what is inside it so that most never have to be walked.
//!
//! LLVM's counterpart is `Init`, with its subclasses.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use super::strings::spread;
use super::{Op, RecordId, SiteId, Strings, Symbol, TypeId};
use hashbrown::HashTable;

/// A three-bit tag and a 29-bit payload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ValueId(u32);

const PAYLOAD_BITS: u32 = 29;
// The tags of values that substitution may change come first.
const OPEN_NODE: u32 = 0;
const ANONYMOUS_NAME: u32 = 1;
const CLOSED_NODE: u32 = 2;
const STRING: u32 = 3;
const DEF: u32 = 4;
const SMALL_INT: u32 = 5;
const LARGE_INT: u32 = 6;
const BIT_OR_UNSET: u32 = 7;

impl Default for ValueId {
    fn default() -> Self {
        Self::UNSET
    }
}

impl ValueId {
    pub const UNSET: Self = Self::new(BIT_OR_UNSET, 2);

    const fn new(tag: u32, payload: u32) -> Self {
        Self(tag << PAYLOAD_BITS | payload)
    }

    pub const fn bit(set: bool) -> Self {
        Self::new(BIT_OR_UNSET, set as u32)
    }

    /// An int from 0 up to 2^29: a count, an index or an id.
    pub const fn small(number: u32) -> Self {
        Self::new(SMALL_INT, number)
    }

    pub fn string(text: Symbol) -> Self {
        Self::new(STRING, text.0)
    }

    pub fn def(record: RecordId) -> Self {
        Self::new(DEF, record.0)
    }

    pub fn anonymous_name(number: u32) -> Self {
        Self::new(ANONYMOUS_NAME, number)
    }

    fn tag(self) -> u32 {
        self.0 >> PAYLOAD_BITS
    }

    /// The number in a [`small`](Self::small) int.
    pub fn payload(self) -> u32 {
        self.0 & ((1 << PAYLOAD_BITS) - 1)
    }

    /// Whether any substitution could change it.
    pub fn is_open(self) -> bool {
        self.tag() <= ANONYMOUS_NAME
    }

    pub fn is_unset(self) -> bool {
        self == Self::UNSET
    }

    pub fn as_def(self) -> Option<RecordId> {
        (self.tag() == DEF).then(|| RecordId(self.payload()))
    }

    /// The text of a value that is known to be a plain string.
    pub fn as_name(self) -> Symbol {
        Symbol(self.payload())
    }
}

/// A [`ValueId`], unpacked.
#[derive(Clone, Copy)]
pub(crate) enum Form<'a> {
    Unset,
    Bit(bool),
    Int(i64),
    String(Symbol),
    Def(RecordId),
    /// `anonymous_N`, which can still be renumbered if the name turns out to be taken.
    AnonymousName(u32),
    Node(&'a Node),
}

/// Which substitutions may reach into a value: a one-word Bloom filter of its variables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reach(u64);

impl Reach {
    pub const ALL: Self = Self(u64::MAX);
    /// It simplifies the next time that anything at all is substituted.
    pub const ANY_PASS: Self = Self(1);
    /// It changes when its record is finished.
    pub const LAST_PASS: Self = Self(2);

    /// Template arguments have bits of their own, apart from fields and loop variables, because
    /// a field's name stays in place through many substitutions of arguments.
    pub fn variable(name: Symbol) -> Self {
        let index = name.index();
        Self(1 << if name.is_parameter() { 26 + index % 38 } else { 2 + index % 24 })
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl std::ops::BitOrAssign for Reach {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub reach: Reach,
    pub ty: TypeId,
    start: u32,
    len: u32,
    /// About how many words it prints as. Sharing lets this grow far faster than memory does.
    pub weight: u32,
    pub height: u16,
    pub op: Op,
    /// No expression is left in it.
    pub is_concrete: bool,
    /// It may be a template argument's default, for which it needs to be free of `?`.
    pub is_complete: bool,
    /// It is, or holds, a dag or a code block.
    pub has_origin: bool,
}

impl Node {
    pub fn len(&self) -> usize {
        self.len as usize
    }
}

/// The operands of an [`Op::Dag`].
#[derive(Clone, Copy)]
pub(crate) struct DagParts<'a> {
    pub args: &'a [ValueId],
    pub operator: ValueId,
    /// A string or `?` for each argument.
    pub names: &'a [ValueId],
    pub name: ValueId,
    /// The spans of the whole, of the operator, and of each argument.
    pub site: SiteId,
}

impl<'a> DagParts<'a> {
    /// The arguments come before the operator because they are evaluated before it.
    pub fn operands(self) -> impl Iterator<Item = ValueId> {
        let (args, names) = (self.args.iter().copied(), self.names.iter().copied());
        args.chain([self.operator]).chain(names).chain([self.name, ValueId::small(self.site.0)])
    }

    pub fn of(operands: &'a [ValueId]) -> Self {
        let count = (operands.len() - 3) / 2;
        Self {
            args: &operands[..count],
            operator: operands[count],
            names: &operands[count + 1..][..count],
            name: operands[2 * count + 1],
            site: SiteId(operands[2 * count + 2].payload()),
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Values {
    nodes: Vec<Node>,
    operands: Vec<ValueId>,
    table: HashTable<(u32, ValueId)>,
    large_ints: Vec<i64>,
    large_int_ids: FxHashMap<i64, ValueId>,
    /// What each `bits` too wide to add up at every use comes to.
    wide_numbers: FxHashMap<ValueId, i64>,
}

impl Values {
    #[inline]
    pub fn form(&self, value: ValueId) -> Form<'_> {
        let payload = value.payload();
        match value.tag() {
            OPEN_NODE | CLOSED_NODE => Form::Node(&self.nodes[payload as usize]),
            ANONYMOUS_NAME => Form::AnonymousName(payload),
            STRING => Form::String(Symbol(payload)),
            DEF => Form::Def(RecordId(payload)),
            SMALL_INT => Form::Int(payload.into()),
            LARGE_INT => Form::Int(self.large_ints[payload as usize]),
            _ if value.is_unset() => Form::Unset,
            _ => Form::Bit(payload == 1),
        }
    }

    #[inline]
    pub fn node(&self, value: ValueId) -> Option<&Node> {
        matches!(value.tag(), OPEN_NODE | CLOSED_NODE)
            .then(|| &self.nodes[value.payload() as usize])
    }

    #[inline]
    pub fn operands(&self, node: &Node) -> &[ValueId] {
        &self.operands[node.start as usize..][..node.len()]
    }

    #[inline]
    pub fn operand(&self, node: &Node, index: usize) -> ValueId {
        self.operands[node.start as usize + index]
    }

    /// The operands of `value`, if it is an `op`.
    #[inline]
    pub fn parts(&self, value: ValueId, op: Op) -> Option<&[ValueId]> {
        self.node(value).filter(|node| node.op == op).map(|node| self.operands(node))
    }

    pub fn list(&self, value: ValueId) -> Option<&[ValueId]> {
        self.parts(value, Op::List)
    }

    pub fn dag(&self, value: ValueId) -> Option<DagParts<'_>> {
        self.parts(value, Op::Dag).map(DagParts::of)
    }

    /// The text of a string or of a code block.
    #[inline]
    pub fn symbol(&self, value: ValueId) -> Option<Symbol> {
        match value.tag() {
            STRING => Some(value.as_name()),
            _ => self.parts(value, Op::Code).map(|code| code[0].as_name()),
        }
    }

    /// An `int`, and nothing else.
    pub fn exact_int(&self, value: ValueId) -> Option<i64> {
        if let Form::Int(number) = self.form(value) { Some(number) } else { None }
    }

    /// An `int`, a `bit`, or `bits` that are all known.
    #[inline]
    pub fn number(&self, value: ValueId) -> Option<i64> {
        match self.form(value) {
            Form::Int(number) => Some(number),
            Form::Bit(set) => Some(set.into()),
            Form::Node(node) if node.op == Op::Bits && node.len() > 64 => {
                self.wide_numbers.get(&value).copied()
            }
            Form::Node(node) if node.op == Op::Bits => self.bits_as_number(node),
            _ => None,
        }
    }

    fn bits_as_number(&self, bits: &Node) -> Option<i64> {
        let add = |sum: i64, (&bit, place): (&ValueId, u32)| match self.form(bit) {
            Form::Bit(set) => Some(sum | i64::from(set).wrapping_shl(place)),
            _ => None,
        };
        self.operands(bits).iter().zip(0..).try_fold(0, add)
    }

    pub fn is_concrete(&self, value: ValueId) -> bool {
        self.node(value).map_or(!value.is_open(), |node| node.is_concrete)
    }

    pub fn is_complete(&self, value: ValueId) -> bool {
        self.node(value).map_or(!value.is_unset(), |node| node.is_complete)
    }

    /// Whether `variable` appears in `value`.
    pub fn mentions(&self, value: ValueId, variable: ValueId) -> bool {
        let parts = self.node(value).filter(|_| value.is_open()).map(|node| self.operands(node));
        value == variable || parts.into_iter().flatten().any(|&part| self.mentions(part, variable))
    }

    pub fn int(&mut self, number: i64) -> ValueId {
        if (0..1 << PAYLOAD_BITS).contains(&number) {
            return ValueId::small(number as u32);
        }
        *self.large_int_ids.entry(number).or_insert_with(|| {
            self.large_ints.push(number);
            ValueId::new(LARGE_INT, self.large_ints.len() as u32 - 1)
        })
    }

    /// The node with exactly these parts. Nothing is evaluated.
    pub fn intern(&mut self, op: Op, ty: TypeId, parts: &[ValueId], strings: &Strings) -> ValueId {
        let mut hasher = FxHasher::default();
        (op, ty, parts).hash(&mut hasher);
        let hash = hasher.finish() as u32;
        let same = |&(other, value): &(u32, ValueId)| {
            let node = &self.nodes[value.payload() as usize];
            other == hash && node.op == op && node.ty == ty && self.operands(node).iter().eq(parts)
        };
        if let Some(&(_, known)) = self.table.find(spread(hash), same) {
            return known;
        }
        let node = self.summarise(op, ty, parts, strings);
        let tag = if node.reach == Reach::default() { CLOSED_NODE } else { OPEN_NODE };
        let value = ValueId::new(tag, self.nodes.len() as u32);
        self.nodes.push(node);
        self.operands.extend_from_slice(parts);
        self.table.insert_unique(spread(hash), (hash, value), |&(hash, _)| spread(hash));
        if op == Op::Bits && parts.len() > 64 {
            self.wide_numbers.extend(self.bits_as_number(&node).map(|number| (value, number)));
        }
        value
    }

    /// About how many words `value` prints as.
    #[inline]
    pub fn weight(&self, value: ValueId, strings: &Strings) -> u32 {
        match self.form(value) {
            Form::Node(node) => node.weight,
            Form::String(text) => 1 + (strings.len(text) / 8) as u32,
            _ => 1,
        }
    }

    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        56 * self.nodes.len() + 4 * self.operands.len() + 48 * self.large_ints.len()
    }

    fn summarise(&self, op: Op, ty: TypeId, parts: &[ValueId], strings: &Strings) -> Node {
        let mut node = Node {
            reach: self.own_reach(op, parts),
            ty,
            start: self.operands.len() as u32,
            len: parts.len() as u32,
            weight: 1,
            height: 1,
            op,
            is_concrete: matches!(op, Op::Bits | Op::List | Op::Dag | Op::Code | Op::Cond),
            is_complete: !matches!(op, Op::Foldl | Op::IsA | Op::Exists | Op::Instances),
            has_origin: op.ends_with_site(),
        };
        let mut parts_are_complete = true;
        for &part in parts {
            node.weight = node.weight.saturating_add(self.weight(part, strings));
            node.is_concrete &= self.is_concrete(part);
            parts_are_complete &= self.is_complete(part);
            if let Some(inner) = self.node(part) {
                node.reach |= inner.reach;
                node.height = node.height.max(inner.height.saturating_add(1));
                node.has_origin |= inner.has_origin;
            } else if part.is_open() {
                node.reach |= Reach::LAST_PASS;
            }
        }
        node.is_complete &= parts_are_complete || !minds_unset_operands(op);
        node
    }

    fn own_reach(&self, op: Op, parts: &[ValueId]) -> Reach {
        let is_unindexed = |&bit: &ValueId| {
            self.node(bit).is_some_and(|node| node.op != Op::BitOf && !node.is_its_own_bit())
        };
        match op {
            Op::Variable => Reach::variable(parts[0].as_name()),
            _ if op.looks_up_records() => Reach::LAST_PASS,
            Op::And | Op::Or if self.decides_alone(op, parts[0]).is_some() => Reach::ANY_PASS,
            Op::Bits if parts.iter().any(is_unindexed) => Reach::ANY_PASS,
            _ => Reach::default(),
        }
    }

    /// The result of `!and(first, …)` or `!or(first, …)`, if the rest cannot matter.
    pub fn decides_alone(&self, op: Op, first: ValueId) -> Option<i64> {
        self.number(first).filter(|&number| number == if op == Op::And { 0 } else { -1 })
    }
}

impl Node {
    /// Whether bit 0 of this expression is spelt as the expression itself, with no `{0}`.
    pub fn is_its_own_bit(&self) -> bool {
        self.ty == TypeId::BIT && !matches!(self.op, Op::Cond | Op::Foldl)
    }
}

/// LLVM looks for a `?` inside these, and takes any other expression on trust.
fn minds_unset_operands(op: Op) -> bool {
    use Op::*;
    matches!(op, Bits | List | Cond | If | Subst | Foreach | Filter | MakeDag | Range)
        || matches!(op, Substr | Find | SetDagArg | SetDagName)
}
