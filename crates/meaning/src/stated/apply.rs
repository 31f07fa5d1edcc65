//! Evaluates a stated meaning.
//!
//! A meaning has no types of its own, so that one line serves 32 and 64 bits. An expression is
//! computed at the type that is wanted of it, and a cast changes what is wanted:
//!
//! ```text
//! (ADDW $a, $b) = (i32 (add $a, $b))     wanted as i64: cut both, add, and extend the sign
//! ```
//!
//! Where a node does not pass its type down, as in a conversion, a comparison or a store, the
//! operand keeps the type of its first parameter or cast.

use isel_dag::{Flags, Isd, Type};
use isel_term::Term;

use super::{Expr, Meaning, Range};
use crate::Evaluated;
use crate::behaviour::{Action, Origin};
use crate::evaluator::{Cases, Evaluator};
use crate::nodes::{self, Access};
use crate::value::{Form, Value, count, width};

impl Evaluator<'_> {
    pub(crate) fn offer_stated(&self, cases: &mut Cases<'_>) -> Evaluated<()> {
        let (t, name, operands, types) = (self.terms, cases.name, cases.operands, cases.types);
        let all = self.meanings.of(name).filter(|it| it.parameters.len() == operands.len());
        // A constant that the ranges of all its lines refuse is a fault, and not just uncovered.
        let mut fits = Vec::new();
        for (index, operand) in operands.iter().enumerate() {
            let tests = all.clone().map(|it| match &it.parameters[index].range {
                Some(Range::Case(_)) | None => None,
                Some(range) => self.in_range(range, operand),
            });
            let tests: Option<Vec<_>> = tests.collect();
            let first = all.clone().next().map(|it| &it.parameters[index]);
            fits.push(tests.zip(first).map(|(tests, parameter)| {
                let range = match &parameter.range {
                    Some(Range::Between(least, most)) => format!("{least}..{most}"),
                    Some(Range::Leaf(leaf)) => leaf.clone(),
                    _ => unreachable!("it has a test"),
                };
                let (instruction, value, fits) = (name.to_owned(), operand.clone(), t.any(tests));
                let fault = Action::OutOfRange { instruction, value, range, span: parameter.span };
                self.note_when(t.not(fits), fault);
                fits
            }));
        }
        for meaning in all {
            let tests = meaning.parameters.iter().zip(operands).zip(&fits).filter_map(
                |((it, operand), fits)| {
                    self.in_range(it.range.as_ref()?, operand).filter(|test| Some(*test) != *fits)
                },
            );
            let (applies, mut error) = (t.all(tests), None);
            self.case(cases, || {
                t.known(applies).is_none_or(|applies| applies == 1).then_some(())?;
                let found = self.stated(meaning, operands, types).map_err(|why| error = Some(why));
                found.ok().map(|(holds, values)| (t.and(applies, holds), values))
            });
            error.map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    /// Whether an operand is in a parameter's range. `None` if the range says nothing of it.
    pub fn in_range(&self, range: &Range, operand: &Value) -> Option<Term> {
        let (t, bits) = (self.terms, operand.bits());
        let wide = (bits.width.max(64) + 2).min(128);
        match range {
            Range::Case(value) => Some(t.is(bits, *value)),
            _ if operand.form != Form::Immediate => None,
            Range::Leaf(leaf) => self.fallback?.accepts(leaf, operand),
            &Range::Between(least, most) => {
                let within = |x| t.not(t.or(t.slt(x, t.like(x, least)), t.slt(t.like(x, most), x)));
                Some(t.or(within(t.sext(bits, wide)), within(t.zext(bits, wide))))
            }
        }
    }

    /// Whether the `if` of a meaning holds, and its results. Its ranges are not looked at.
    pub fn stated(
        &self,
        meaning: &Meaning,
        operands: &[Value],
        types: &[Type],
    ) -> Evaluated<(Term, Vec<Value>)> {
        let (t, scope) = (self.terms, Scope { evaluator: self, operands });
        let (name, span) = (meaning.name.clone(), meaning.span);
        self.note(Action::Meaning { name, span, origin: Origin::Stated });
        let holds = match &meaning.condition {
            Some(test) => scope.value(test, Type::I1)?.bits(),
            None => t.truth(true),
        };
        let mut values = Vec::new();
        for item in &meaning.items {
            let wanted = types.get(values.len()..).unwrap_or_default();
            let found = scope.item(item, wanted)?;
            values.extend(found.iter().zip(wanted).map(|(value, &ty)| value.resize(t, ty)));
        }
        Ok((holds, values))
    }
}

struct Scope<'s, 'e> {
    evaluator: &'s Evaluator<'e>,
    operands: &'s [Value],
}

impl Scope<'_, '_> {
    /// The type that an expression has whatever is wanted of it.
    fn own_type(&self, expr: &Expr) -> Option<Type> {
        match expr {
            Expr::Parameter(index) => Some(self.operands[*index].ty),
            Expr::Cast(ty, _) => Some(*ty),
            Expr::Node(opcode, args) | Expr::Rounded(_, opcode, args)
                if nodes::is_uniform(*opcode) =>
            {
                args.iter().find_map(|arg| self.own_type(arg))
            }
            _ => None,
        }
    }

    fn own(&self, expr: &Expr, or_else: Type) -> Evaluated<Value> {
        self.value(expr, self.own_type(expr).unwrap_or(or_else))
    }

    fn value(&self, expr: &Expr, ty: Type) -> Evaluated<Value> {
        let value = self.item(expr, &[ty])?.into_iter().next();
        let value = value.ok_or("a meaning uses the value of something that has none")?;
        Ok(if matches!(expr, Expr::Type(_)) {
            value
        } else {
            value.resize(self.evaluator.terms, ty)
        })
    }

    /// All the results of an expression. `types` may be empty, if only its effect is wanted.
    fn item(&self, expr: &Expr, types: &[Type]) -> Evaluated<Vec<Value>> {
        let (evaluator, t) = (self.evaluator, self.evaluator.terms);
        let pointer = evaluator.machine.pointer;
        let ty = types.first().copied().or(self.own_type(expr)).unwrap_or(pointer);
        Ok(vec![match expr {
            Expr::Parameter(index) => self.operands[*index].clone(),
            Expr::Integer(value) => Value::constant(t, ty, *value),
            Expr::Type(named) => Value::constant(t, Type::I32, width(*named).into()),
            Expr::Cast(to, inner) => self.value(inner, *to)?,
            Expr::Width(of) => {
                Value::constant(t, ty, width(self.own_type(of).unwrap_or(ty)).into())
            }
            Expr::Register(name, _) => evaluator.read(name, ty)?.0,
            Expr::Set(register, _, value) => {
                let (register, value) = (register.clone(), self.own(value, pointer)?);
                evaluator.note(Action::Write { register, value });
                return Ok(vec![]);
            }
            Expr::Call(name, _, args) => {
                let operands =
                    args.iter().map(|arg| self.own(arg, ty)).collect::<Evaluated<Vec<_>>>()?;
                let opaque = || evaluator.opaque(name, name, &operands, types);
                return Ok(evaluator.apply(name, &operands, types)?.unwrap_or_else(opaque));
            }
            Expr::Node(Isd::LOAD, args) => {
                return evaluator.load(Access::plain(ty), &[self.own(&args[0], pointer)?], ty);
            }
            Expr::Node(Isd::STORE, args) => {
                let (value, address) = (self.own(&args[0], pointer)?, self.own(&args[1], pointer)?);
                return evaluator.store(Access::plain(value.ty), &value, &[address]);
            }
            Expr::Node(opcode, args) => {
                let operands = self.operands_of(*opcode, args, ty)?;
                let types = if types.is_empty() { &[ty] } else { types };
                let values = evaluator.generic(*opcode, &operands, types, Flags::NONE)?;
                return Ok(values.expect("only built-in nodes are parsed as nodes"));
            }
            Expr::Rounded(mode, opcode, args) => {
                let operands = self.operands_of(*opcode, args, ty)?;
                evaluator.rounded(*opcode, &operands, ty, &self.value(mode, Type::I32)?)?
            }
        }])
    }

    fn operands_of(&self, opcode: Isd, args: &[Expr], result: Type) -> Evaluated<Vec<Value>> {
        let operand =
            |index| self.value(&args[index], self.operand_type(opcode, args, index, result));
        (0..args.len()).map(operand).collect()
    }

    fn operand_type(&self, opcode: Isd, args: &[Expr], index: usize, result: Type) -> Type {
        use Isd::*;
        let plain = if result.is_integer() && width(result) > 1 {
            result
        } else {
            self.evaluator.machine.pointer
        };
        let compared =
            |first: usize| args[first..first + 2].iter().find_map(|arg| self.own_type(arg));
        let or_else = match (opcode, index) {
            _ if nodes::is_uniform(opcode) => return result,
            (SETCC | SELECT_CC, 0 | 1) => return compared(0).unwrap_or(plain),
            (BR_CC, 1 | 2) => return compared(1).unwrap_or(plain),
            (SETCC, _) | (SELECT_CC, 4) | (BR_CC, 0) | (IS_FPCLASS | FP_ROUND, 1) => Type::I32,
            (SELECT | BRCOND, 0) if matches!(args[0], Expr::Node(SETCC | IS_FPCLASS, _)) => {
                Type::I1
            }
            (VSELECT, 0) => Type::vector(Type::integer(width(result)), count(result), false),
            (SELECT, 0) => plain.element(),
            (BUILD_VECTOR | SPLAT_VECTOR | SCALAR_TO_VECTOR, _) | (INSERT_VECTOR_ELT, 1) => {
                result.element()
            }
            (EXTRACT_VECTOR_ELT | EXTRACT_SUBVECTOR | FP_TO_SINT_SAT | FP_TO_UINT_SAT, 1) => {
                Type::I32
            }
            (INSERT_VECTOR_ELT | INSERT_SUBVECTOR | VECTOR_SHUFFLE, 2..) => Type::I32,
            _ => result,
        };
        self.own_type(&args[index]).unwrap_or(or_else)
    }
}
