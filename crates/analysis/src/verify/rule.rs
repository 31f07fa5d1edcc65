//! A pattern, or a line of a `.meanings` file, as an equation between two expressions.

use isel_dag::CondCode;
use isel_patterns::{Kind, Node, Pattern};
use isel_source::Span;
use isel_tablegen::Record;
use rustc_hash::FxHashMap;

use super::operation::Operation;
use crate::probe::{guards, integer_width, is_immediate};

/// One side of a [`Rule`], or a part of one.
pub(crate) struct Expr<'a> {
    pub what: What<'a>,
    /// `None` if it takes its width from what is around it.
    pub width: Option<u32>,
    pub args: Vec<Expr<'a>>,
    /// The node of a pattern that it stands for.
    pub node: Option<Node<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) enum What<'a> {
    /// One of the rule's inputs.
    Input(usize),
    /// One of the operands that a `ComplexPattern` makes of an input.
    Output {
        input: usize,
        index: usize,
    },
    Constant(i128),
    Undefined,
    Operation(Operation),
    /// An instruction, a register, or a node that is not built in. Other rules give its meaning.
    Named(Record<'a>),
    Transform(Record<'a>),
    /// Its argument, cut or sign-extended.
    Resize,
    /// A part of its argument.
    Extract(Field),
    /// Its first argument, with a part replaced by the second.
    Insert(Field),
}

/// The bits of a subregister.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub offset: u32,
    pub size: u32,
}

/// A leaf of a source, which stands for any value that its tests accept.
#[derive(Default)]
pub(crate) struct Input<'a> {
    pub name: String,
    pub width: Option<u32>,
    pub is_immediate: bool,
    pub guards: Vec<Record<'a>>,
    pub complex: Option<Record<'a>>,
}

/// The claim that `source` and `result` are equal, whatever the inputs.
pub(crate) struct Rule<'a> {
    pub inputs: Vec<Input<'a>>,
    pub source: Expr<'a>,
    pub result: Expr<'a>,
    /// `None` for a line of a `.meanings` file.
    pub pattern: Option<Pattern<'a>>,
    pub span: Span,
}

impl<'a> Expr<'a> {
    pub fn new(what: What<'a>, args: Vec<Expr<'a>>) -> Self {
        Self { what, width: None, args, node: None }
    }

    /// Itself and everything below it.
    pub fn walk(&self) -> Vec<&Expr<'a>> {
        let (mut all, mut next) = (vec![self], 0);
        while let Some(&expr) = all.get(next) {
            all.extend(&expr.args);
            next += 1;
        }
        all
    }

    /// The input that it is made from, if it is one, or an output or a transform of one.
    pub fn input(&self) -> Option<usize> {
        match self.what {
            What::Input(input) | What::Output { input, .. } => Some(input),
            What::Transform(_) => self.args[0].input(),
            _ => None,
        }
    }
}

const NOT_INTEGER: &str = "it is not a scalar integer operation";

impl<'a> Rule<'a> {
    /// The rule that `pattern` states, or why it is beyond `verify`.
    pub fn of(pattern: Pattern<'a>) -> Result<Self, String> {
        let source = pattern.source();
        if source.walk().any(|node| node.properties().has_chain) {
            return Err("it has a chain".into());
        }
        integer_width(source).ok_or(NOT_INTEGER)?;
        if source.results() > 1 || pattern.result_order().first().is_some_and(|&first| first > 0) {
            return Err("it has several results".into());
        }
        let mut lowering = Lowering::default();
        let (source, result) = (lowering.source(source)?, lowering.result(pattern.result())?);
        let span = crate::warn::place(pattern, pattern.source());
        let result = result.into_iter().next().ok_or(NOT_INTEGER)?;
        Ok(Self { inputs: lowering.inputs, source, result, pattern: Some(pattern), span })
    }

    /// The meaning of a fragment without predicates, such as `not`, whose body is `body`.
    pub fn of_fragment(fragment: Record<'a>, body: Node<'a>) -> Result<Self, String> {
        let mut lowering = Lowering { is_fragment: true, ..Lowering::default() };
        let source = lowering.source(body)?;
        let parameters = fragment.dag("Operands").into_iter().flat_map(|list| list.args());
        let args = parameters.filter_map(|parameter| lowering.names.get(parameter.name?));
        let args = args.map(|values| Expr::new(values[0], vec![])).collect();
        let result = Expr::new(What::Named(fragment), args);
        Ok(Self { inputs: lowering.inputs, source, result, pattern: None, span: fragment.span() })
    }

    /// What it gives a meaning to: the head of its result, if nothing is nested in that.
    pub fn defines(&self) -> Option<Record<'a>> {
        let What::Named(head) = self.result.what else { return None };
        let is_bound = |input| self.result.args.iter().any(|arg| arg.input() == Some(input));
        let is_plain = |arg: &Expr<'_>| match arg.what {
            What::Named(record) => record.is_a("Register"),
            _ => arg.input().is_some() || arg.args.is_empty(),
        };
        (self.result.args.iter().all(is_plain) && (0..self.inputs.len()).all(is_bound))
            .then_some(head)
    }

    /// Whether it is an instruction's own pattern or a stated meaning, and not just a `Pat`.
    pub fn is_authority(&self) -> bool {
        self.pattern.is_none_or(|pattern| pattern.record().is_a("Instruction"))
    }
}

#[derive(Default)]
struct Lowering<'a> {
    inputs: Vec<Input<'a>>,
    /// The operands that each name of the source stands for in the result.
    names: FxHashMap<&'a str, Vec<What<'a>>>,
    /// A fragment's nodes have no types yet.
    is_fragment: bool,
}

impl<'a> Lowering<'a> {
    fn source(&mut self, node: Node<'a>) -> Result<Expr<'a>, String> {
        let (mut children, mut width) = (node.children().collect::<Vec<_>>(), integer_width(node));
        let what = match node.kind() {
            Kind::CondCode(code) => {
                let code = CondCode::named(code.name()).ok_or(NOT_INTEGER)?;
                width = Some(32);
                What::Constant(code.number().into())
            }
            Kind::ValueType(ty) if node.name().is_none() => {
                width = Some(32);
                What::Constant(ty.int("Size").ok_or(NOT_INTEGER)?.into())
            }
            _ if width.is_none() && !self.is_fragment => return Err(NOT_INTEGER.into()),
            Kind::Int(value) => What::Constant(value.into()),
            Kind::Any | Kind::RegisterClass(_) | Kind::ValueType(_) | Kind::Complex(_) => {
                children.clear();
                self.input(node)
            }
            Kind::Operator(_) if is_immediate(node) => self.input(node),
            Kind::Operator(_) if children.is_empty() && node.name().is_some() => {
                return Err("it matches a symbol or a stack slot".into());
            }
            Kind::Operator(operator) => {
                match (node.intrinsic(), node.generic().and_then(Operation::of)) {
                    (Some(intrinsic), _) => {
                        // The first child is the intrinsic's number.
                        children = node.children().skip(1).collect();
                        What::Named(intrinsic.record)
                    }
                    (_, Some(known)) if known.arity == children.len() => What::Operation(known),
                    _ => What::Named(operator.record),
                }
            }
            Kind::Register(_) => return Err("it reads a fixed register".into()),
            _ => return Err(NOT_INTEGER.into()),
        };
        let args =
            children.into_iter().map(|child| self.source(child)).collect::<Result<_, _>>()?;
        Ok(Expr { what, width, args, node: Some(node) })
    }

    fn input(&mut self, node: Node<'a>) -> What<'a> {
        let name = node.name().map_or_else(|| node.brief(), |name| format!("${name}"));
        let known = node.name().and(self.inputs.iter().position(|input| input.name == name));
        let input = known.unwrap_or(self.inputs.len());
        if known.is_none() {
            self.inputs.push(Input { name, width: integer_width(node), ..Input::default() });
        }
        self.inputs[input].guards.extend(guards(node));
        self.inputs[input].is_immediate |= is_immediate(node);
        let mut values = vec![What::Input(input)];
        if let Kind::Complex(complex) = node.kind() {
            self.inputs[input].complex = Some(complex.record);
            values = (0..complex.operands).map(|index| What::Output { input, index }).collect();
            for (child, &value) in node.children().zip(&values) {
                self.names.extend(child.name().map(|name| (name, vec![value])));
            }
        }
        self.names.extend(node.name().map(|name| (name, values)));
        What::Input(input)
    }

    /// The machine operands that `node` stands for: one, unless it names a `ComplexPattern`.
    fn result(&self, node: Node<'a>) -> Result<Vec<Expr<'a>>, String> {
        let width = integer_width(node);
        let expr = |what, args| Expr { what, width, args, node: Some(node) };
        if let Some(name) = node.name() {
            let values = self.names.get(name).ok_or("its result names a node inside the source")?;
            return Ok(values.iter().map(|&value| Expr::new(value, vec![])).collect());
        }
        Ok(vec![match node.kind() {
            Kind::Int(value) => expr(What::Constant(value.into()), vec![]),
            Kind::ZeroReg => expr(What::Constant(0), vec![]),
            Kind::UndefTiedInput => expr(What::Undefined, vec![]),
            Kind::Register(register) => expr(What::Named(register), vec![]),
            Kind::Transform(xform) => expr(What::Transform(xform), vec![self.operand(node, 0)?]),
            Kind::Instruction(_) if width.is_none() => return Err(NOT_INTEGER.into()),
            Kind::Instruction(instruction) => match self
                .standard(node, instruction.record.name())?
            {
                Some((what, args)) => expr(what, args),
                None => {
                    let nodes = node.arguments().into_iter().flat_map(|argument| argument.nodes);
                    let args =
                        nodes.map(|node| self.result(node)).collect::<Result<Vec<_>, _>>()?;
                    expr(What::Named(instruction.record), args.into_iter().flatten().collect())
                }
            },
            _ => return Err(NOT_INTEGER.into()),
        }])
    }

    fn operand(&self, node: Node<'a>, index: usize) -> Result<Expr<'a>, String> {
        let values = self.result(node.child(index).ok_or(NOT_INTEGER)?)?;
        Ok(values.into_iter().next().ok_or(NOT_INTEGER)?)
    }

    /// The instructions that every target has, which only move bits between registers.
    fn standard(
        &self,
        node: Node<'a>,
        name: &str,
    ) -> Result<Option<(What<'a>, Vec<Expr<'a>>)>, String> {
        let field = |index: usize| {
            let record = node.child(index).and_then(Node::record);
            let bits = |name| u32::try_from(record?.int(name)?).ok().filter(|&bits| bits < 128);
            let field =
                bits("Offset").zip(bits("Size")).map(|(offset, size)| Field { offset, size });
            field.ok_or("a subregister has no fixed place")
        };
        let whole = |what, args| Expr { width: integer_width(node), ..Expr::new(what, args) };
        Ok(Some(match name {
            "IMPLICIT_DEF" => (What::Undefined, vec![]),
            "COPY" | "COPY_TO_REGCLASS" => {
                (What::Extract(Field { offset: 0, size: 128 }), vec![self.operand(node, 0)?])
            }
            "EXTRACT_SUBREG" => (What::Extract(field(1)?), vec![self.operand(node, 0)?]),
            "INSERT_SUBREG" | "SUBREG_TO_REG" => {
                (What::Insert(field(2)?), vec![self.operand(node, 0)?, self.operand(node, 1)?])
            }
            "REG_SEQUENCE" => {
                let mut built = whole(What::Undefined, vec![]);
                for index in (1..node.children().len()).step_by(2) {
                    let args = vec![built, self.operand(node, index)?];
                    built = whole(What::Insert(field(index + 1)?), args);
                }
                (built.what, built.args)
            }
            _ => return Ok(None),
        }))
    }
}
