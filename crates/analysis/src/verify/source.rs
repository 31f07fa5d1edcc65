//! Evaluates the source of a pattern.
//!
//! In the pattern that is verified, the *subject*, each leaf is a new input. In a pattern that
//! serves as an instruction's meaning, each leaf is an operand that the instruction was given.

use std::rc::Rc;

use isel_dag::{CondCode, Flags, Isd, Property, Type};
use isel_meaning::{Booleans, Evaluated, Evaluator, Form, Value, modelled};
use isel_patterns::{Kind, Node, Pattern};
use isel_term::Term;
use rustc_hash::FxHashMap;

use super::code::cannot_run;
use super::reader::Reader;
use super::{access, reach};
use crate::probe::guards;

pub(super) struct Source<'w, 'r, 'a> {
    pub reader: &'w Reader<'r, 'a>,
    pub evaluator: &'w Evaluator<'w>,
    pub pattern: Pattern<'a>,
    pub is_subject: bool,
    /// The machine operands that each name stands for in the result.
    pub operands: FxHashMap<&'a str, Vec<Value>>,
    /// The results of each node, by its index.
    pub values: FxHashMap<usize, Vec<Value>>,
    /// What an input must meet for the source to match.
    pub holds: Vec<Term>,
    /// Each inner node of either side and its value, operands first.
    pub trace: Vec<(Node<'a>, Value)>,
}

/// What sort of operand a leaf of a source matches, if it is one that a result can name.
pub(super) fn form_of(node: Node<'_>) -> Option<Form> {
    use Isd::*;
    Some(match node.kind() {
        Kind::Any | Kind::RegisterClass(_) | Kind::Operand(_) | Kind::SrcValue => Form::Register,
        Kind::ValueType(_) if node.name().is_some() => Form::Register,
        Kind::Operator(_) => match node.generic()?.plain_form() {
            Constant | ConstantFP | CONDCODE => Form::Immediate,
            BasicBlock | GlobalAddress | GlobalTLSAddress | FrameIndex | JumpTable
            | ConstantPool | ExternalSymbol | BlockAddress | MCSymbol => Form::Symbol,
            _ => return None,
        },
        _ => return None,
    })
}

/// Which operand of a load or a store is its address.
pub(super) fn address_index(node: Node<'_>) -> Option<usize> {
    match node.generic()? {
        Isd::LOAD | Isd::ATOMIC_LOAD => Some(0),
        Isd::STORE | Isd::ATOMIC_STORE => Some(1),
        _ => None,
    }
}

impl<'w, 'r, 'a> Source<'w, 'r, 'a> {
    pub fn new(
        reader: &'w Reader<'r, 'a>,
        evaluator: &'w Evaluator<'w>,
        pattern: Pattern<'a>,
        is_subject: bool,
    ) -> Self {
        let (operands, values, holds, trace) = Default::default();
        Self { reader, evaluator, pattern, is_subject, operands, values, holds, trace }
    }

    /// The type of a result. A block, or anything that inference left open, is like a pointer.
    pub fn type_of(&self, node: Node<'a>, result: usize) -> Evaluated<Type> {
        match node.ty(result).and_then(|ty| ty.dag_type).filter(|&ty| ty != Type::CHAIN) {
            _ if node.generic() == Some(Isd::CONDCODE) => Ok(Type::I32),
            Some(ty) => modelled(ty),
            None => Ok(self.evaluator.machine.pointer),
        }
    }

    /// The results of the whole source.
    pub fn run(&mut self) -> Evaluated<Vec<Value>> {
        self.node(self.pattern.source(), false)
    }

    fn node(&mut self, node: Node<'a>, is_address: bool) -> Evaluated<Vec<Value>> {
        let (t, backend) = (self.evaluator.terms, self.pattern.backend());
        if let Some(same) =
            node.same_as().and_then(|first| self.values.get(&first.index())).cloned()
        {
            self.values.insert(node.index(), same.clone());
            return Ok(same);
        }
        let form = form_of(node);
        let mut results = vec![match (node.kind(), form) {
            (_, Some(form)) => self.leaf(node, form)?,
            (Kind::Operator(_), _) => return self.operator(node),
            (Kind::Complex(complex), _) => self.complex(node, complex, is_address)?,
            (Kind::CondCode(code), _) => {
                let code =
                    CondCode::named(code.name()).ok_or("it has an unknown condition code")?;
                Value::constant(t, Type::I32, code.number().into())
            }
            (Kind::ValueType(ty), _) => {
                let ty = backend.value_type(ty, self.pattern.mode()).and_then(|ty| ty.dag_type);
                Value::constant(
                    t,
                    Type::I32,
                    ty.and_then(|ty| ty.element().bits()).unwrap_or(0).into(),
                )
            }
            (Kind::Int(value), _) => Value::constant(t, self.type_of(node, 0)?, value.into()),
            (Kind::AllOnes, _) => Value::constant(t, self.type_of(node, 0)?, -1),
            (Kind::AllZeros, _) => Value::constant(t, self.type_of(node, 0)?, 0),
            (Kind::Register(register), _) => {
                self.evaluator.read(register.name(), self.type_of(node, 0)?)?.0
            }
            _ => return Err(format!("`{}` has no meaning in a source", node.brief())),
        }];
        self.values.insert(node.index(), results.clone());
        if form == Some(Form::Immediate) && node.generic() != Some(Isd::CONDCODE) {
            self.holds.push(self.reader.calls.accepts(&guards(node), &results[0]));
        } else {
            self.predicates(node, Flags::NONE, &[], &mut results)?;
        }
        if form.is_none() && !matches!(node.kind(), Kind::Complex(_)) {
            self.name(node, &results)?;
        }
        Ok(results)
    }

    /// Lets the result name a node that is no leaf. A meaning cannot be worked out backwards from one.
    fn name(&mut self, node: Node<'a>, results: &[Value]) -> Evaluated<()> {
        let Some(name) = node.name() else { return Ok(()) };
        match self.operands.insert(name, results.iter().take(1).cloned().collect()) {
            Some(_) if !self.is_subject => Err("its result names a node inside the source".into()),
            _ => Ok(()),
        }
    }

    fn leaf(&mut self, node: Node<'a>, form: Form) -> Evaluated<Value> {
        let (evaluator, t, ty) = (self.evaluator, self.evaluator.terms, self.type_of(node, 0)?);
        if self.is_subject {
            let name = node
                .name()
                .map_or_else(|| format!("operand {}", node.index()), |it| format!("${it}"));
            let value = evaluator.input(&name, ty, form, self.pool(node, form, ty)?);
            self.operands.extend(node.name().map(|name| (name, vec![value.clone()])));
            return Ok(value);
        }
        let given = node.name().and_then(|name| self.operands.get(name)).map(Vec::as_slice);
        let Some([given]) = given else { return Err("an operand is not passed on".into()) };
        match (form, given.form) {
            (Form::Immediate, Form::Immediate) if given.ty.is_integer() == ty.is_integer() => {
                let value = given.resize(t, ty);
                self.holds.push(t.eq(value.resize(t, given.ty).bits(), given.bits()));
                Ok(value)
            }
            (Form::Symbol, Form::Symbol) => Ok(given.resize(t, ty)),
            // A register of another size is another use of the instruction.
            (Form::Register, Form::Register | Form::Symbol) if ty.bits() == Some(given.size()) => {
                Ok(evaluator.copy(given, ty))
            }
            _ => Err("it is given another sort of operand".into()),
        }
    }

    /// The values to test a leaf with, if not all will do.
    fn pool(&self, node: Node<'a>, form: Form, ty: Type) -> Evaluated<Option<Rc<[i128]>>> {
        if node.generic() == Some(Isd::CONDCODE) {
            let names = [
                "SETEQ", "SETNE", "SETLT", "SETLE", "SETGT", "SETGE", "SETULT", "SETULE", "SETUGT",
                "SETUGE",
            ];
            return Ok(Some(
                names
                    .iter()
                    .filter_map(|it| CondCode::named(it))
                    .map(|it| it.number().into())
                    .collect(),
            ));
        }
        let guards = guards(node);
        let (Form::Immediate, true, false) =
            (form, ty.is_integer() && !ty.is_vector(), guards.is_empty())
        else {
            return Ok(None);
        };
        let pool = self
            .reader
            .code
            .probe
            .pool(&guards, ty.bits().unwrap_or(64))
            .map_err(|it| cannot_run(&it))?;
        Ok(Some(pool).filter(|pool| !pool.is_empty()))
    }

    fn operator(&mut self, node: Node<'a>) -> Evaluated<Vec<Value>> {
        let (evaluator, t, address) = (self.evaluator, self.evaluator.terms, address_index(node));
        let types =
            (0..node.results()).map(|it| self.type_of(node, it)).collect::<Evaluated<Vec<_>>>()?;
        let mut x = Vec::new();
        // The first child of an intrinsic is its number.
        for (index, child) in node.children().enumerate().skip(node.intrinsic().iter().len()) {
            let value = self.node(child, address == Some(index))?.into_iter().next();
            x.push(value.ok_or("an operand has no value")?);
        }
        if self.is_subject {
            self.holds.push(t.not(reach::is_folded(evaluator, node, &x)));
        }

        if self.is_subject && node.generic().is_some_and(|it| it.has(Property::Strict)) {
            self.reader.rest_on("the default rounding mode, with no one reading the flags".into());
        }

        if let (Some(Isd::SETCC), [compared, ..], [ty, ..]) = (node.generic(), &x[..], &types[..])
            && evaluator.machine.booleans_of(compared.ty) == Booleans::Unsettled
            && ty.element() != Type::I1
            && self.is_subject
        {
            self.reader.omitted.set(Some("what a comparison gives depends on the subtarget"));
        }
        if let Some(index) = reach::amount(evaluator, node).filter(|_| self.is_subject) {
            self.holds.push(t.not(t.is(x[index].bits(), 0)));
            self.reader.rest_on("that lowering makes no such shift or rotation by 0".into());
        }

        let mut results;
        if let Some(address) = address.filter(|&index| index < x.len() && index + types.len() > 0) {
            results = self.access(node, &x, address, &types)?;
        } else {
            let Kind::Operator(operator) = node.kind() else { unreachable!("`node` has looked") };
            let name = node.intrinsic().map_or(operator.opcode.name(), |it| &it.name);
            let flags = self.needed_flags(node);
            let built_in = match node.generic() {
                // Which value a `freeze` picks is for the instruction to choose.
                Some(Isd::FREEZE) => Some(Some(x.clone())),
                // A pattern cannot name the type that is asserted. Only a predicate can ask for it.
                Some(Isd::AssertSext | Isd::AssertZext) if !guards(node).is_empty() => {
                    Some(Some(x.clone()))
                }
                opcode => opcode.map(|it| evaluator.generic(it, &x, &types, flags)).transpose()?,
            };
            let known = built_in
                .flatten()
                .map_or_else(|| evaluator.apply(name, &x, &types), |it| Ok(Some(it)))?;
            let label = node.intrinsic().map_or(operator.record, |it| it.record).name();
            results = known.clone().unwrap_or_else(|| evaluator.opaque(name, label, &x, &types));
            if results.len() < types.len() {
                return Err(format!("the meaning of `{label}` gives too few results"));
            }
            self.values.insert(node.index(), results.clone());
            if known.is_some() {
                self.predicates(node, flags, &x, &mut results)?;
            } else {
                if self.is_subject && reach::chooses_immediates(node) {
                    self.reader.chooser.set(Some(label));
                }
                // They may look at what the node holds besides its operands, such as a shuffle's mask.
                let counts_uses = |it: isel_tablegen::Record<'_>| {
                    it.bit("HasOneUse") == Some(true) && !isel_matcher::has_code(it)
                };
                for fragment in
                    node.predicates().map(|it| it.fragment()).filter(|&it| !counts_uses(it))
                {
                    self.unasked(
                        fragment.name(),
                        format!("nothing says what `{label}` computes"),
                        &x,
                    )?;
                }
            }
        }
        self.values.insert(node.index(), results.clone());
        self.trace.extend(results.first().map(|value| (node, value.clone())));
        self.name(node, &results).map(|()| results)
    }

    fn access(
        &mut self,
        node: Node<'a>,
        x: &[Value],
        address: usize,
        types: &[Type],
    ) -> Evaluated<Vec<Value>> {
        let (reader, evaluator) = (self.reader, self.evaluator);
        let ty = if address == 0 { types[0] } else { x[0].ty };
        let accepted = access::of(node, ty, reader.code)?;
        let mut access = accepted.accesses[0];
        if self.is_subject {
            access = *accepted.accesses.get(reader.access).unwrap_or(&access);
            if access.indexing.is_none() {
                let (t, at) = (evaluator.terms, x[address].bits());
                self.holds.push(t.is(t.and(at, t.like(at, i128::from(accepted.alignment) - 1)), 0));
            }
            reader.may_read_more.set(reader.may_read_more.get() || accepted.may_be_aligned);
            reader.omitted.set(reader.omitted.get().or(accepted.omitted));
            if let Some(why) = accepted.unasked {
                evaluator.note(isel_meaning::Action::Unasked(why));
            }
        }
        match address {
            0 => evaluator.load(access, x, ty),
            _ => evaluator.store(access, &x[0], &x[1..]),
        }
    }
}
