//! The type of an expression that is not run.
//!
//! `c ? a : b` has one type, whichever arm is taken: with `b` a `uint64_t`, `c ? -1 : b` is never
//! negative. Values here carry their types, but the arm that is not taken has no value. So its type
//! is worked out from declarations, and where that fails and could matter, the result is unknown.

use super::Evaluator;
use crate::code::DeclKind;
use crate::integer::IntType;
use crate::syntax::ast::{Expr, ExprKind, Path, TemplateArgument};
use crate::value::{Cell, CxxType, ExprValue, Kind, Outcome, Val};

/// The results of those of LLVM's functions that are often an arm.
#[rustfmt::skip]
const RESULTS: [(IntType, &[&str]); 5] = [
    (IntType::U64, &[
        "getZExtValue", "getAsZExtVal", "getConstantOperandVal", "getLimitedValue", "size", "value",
        "getFixedSizeInBits", "getScalarSizeInBits", "getScalarValueSizeInBits", "getSizeInBits",
        "getValueSizeInBits", "getStoreSize", "getFixedValue", "getKnownMinValue", "getScalarStoreSize",
    ]),
    (IntType::I64, &["getSExtValue", "getOffset", "getImm", "SignExtend64"]),
    (IntType::U32, &[
        "getOpcode", "getMachineOpcode", "getBitWidth", "getNumOperands", "getNumValues", "getResNo",
        "getVectorNumElements", "getVectorMinNumElements", "getActiveBits", "getAddressSpace", "getReg",
        "Log2", "Log2_32", "Log2_64", "logBase2", "getTargetFlags",
    ]),
    (IntType::I32, &["SignExtend32", "getIndex", "getMaskElt", "bit_width"]),
    (IntType::BOOL, &["empty", "isInt", "isUInt", "isIntN", "isUIntN", "isa"]),
];

impl Evaluator<'_, '_> {
    /// `is_operand` if the result's own type shows: it is an operand, or the value of an `auto`.
    pub(super) fn conditional(
        &mut self,
        parts: &[Expr; 3],
        is_operand: bool,
    ) -> Outcome<ExprValue> {
        let [test, then, otherwise] = parts;
        let (taken, other) = if self.test(test)? { (then, otherwise) } else { (otherwise, then) };
        let operand = if is_operand { self.typed_operand(taken)? } else { self.operand(taken)? };
        let val = operand.get();
        let own = match (&val, val.kind()) {
            (Val::Single(_), _) => CxxType::Single,
            (_, Some(Kind::Int(ty))) => CxxType::Int(ty),
            _ => return Ok(operand),
        };
        let is_same_in_any_type = val.number().is_ok_and(|it| (0..1 << 24).contains(&it));
        Ok(match (self.static_type(other).and_then(|other| common(&own, &other)), own) {
            (Some(CxxType::Int(ty)), CxxType::Int(own)) if ty == own => {
                match operand.lvalue().map(Cell::cxx_type) {
                    Ok(CxxType::Bits(..)) => val.into(),
                    _ => operand,
                }
            }
            (Some(common), _) => self.convert(val, &common)?.into(),
            (None, CxxType::Int(IntType::U64)) => operand,
            (None, _) if is_same_in_any_type && !is_operand => operand,
            (None, _) => {
                Val::Unknown(self.stop("the type of the other arm of this `?:` is not known"))
                    .into()
            }
        })
    }

    /// An expression whose type will show.
    pub(super) fn typed_operand(&mut self, expr: &Expr) -> Outcome<ExprValue> {
        match &expr.kind {
            ExprKind::Conditional(parts) => {
                self.descend(expr.span, |it| it.conditional(parts, true))
            }
            _ => self.operand(expr),
        }
    }

    fn static_type(&mut self, expr: &Expr) -> Option<CxxType> {
        self.declared_type_of(expr).map(|it| match it {
            CxxType::Bits(ty, width) => CxxType::Int(ty.promoted_from(width)),
            other => other,
        })
    }

    fn declared_type_of(&mut self, expr: &Expr) -> Option<CxxType> {
        let int = |ty| Some(CxxType::Int(ty));
        self.spend(1).ok()?;
        match &expr.kind {
            ExprKind::Int(value) => int(value.ty),
            ExprKind::Double(_) => Some(CxxType::Double),
            ExprKind::Single(_) => Some(CxxType::Single),
            ExprKind::SizeOf(_) => int(IntType::U64),
            ExprKind::Cast(ty, _) => self.cxx_type(ty).ok(),
            ExprKind::Unary("!", _)
            | ExprKind::Binary("==" | "!=" | "<" | "<=" | ">" | ">=" | "&&" | "||", ..) => {
                int(IntType::BOOL)
            }
            ExprKind::Unary("-" | "~" | "+", of) | ExprKind::Binary("<<" | ">>", of, _) => {
                promoted(&self.static_type(of)?)
            }
            ExprKind::Unary("*", of) | ExprKind::Index(of, _) => match self.static_type(of)? {
                CxxType::Optional(inner)
                | CxxType::List(inner)
                | CxxType::View(inner)
                | CxxType::Array(inner, _) => Some(CxxType::clone(&inner)),
                _ => None,
            },
            ExprKind::Binary(",", _, of)
            | ExprKind::Assign(_, of, _)
            | ExprKind::Step { target: of, .. } => self.static_type(of),
            ExprKind::Binary(_, left, right) => {
                common(&promoted(&self.static_type(left)?)?, &promoted(&self.static_type(right)?)?)
            }
            ExprKind::Conditional(parts) => {
                common(&self.static_type(&parts[1])?, &self.static_type(&parts[2])?)
            }
            ExprKind::Name(_) | ExprKind::Member { .. } if is_path(expr) => {
                let log = std::mem::take(&mut self.log);
                let operand = self.operand(expr);
                self.log = log;
                match operand.ok()? {
                    ExprValue::LValue(cell) if let Val::List(list) = cell.get() => {
                        Some(CxxType::List(list.element.clone().into()))
                    }
                    ExprValue::LValue(cell) if !matches!(cell.cxx_type(), CxxType::Any) => {
                        Some(cell.cxx_type().clone())
                    }
                    other => match other.get() {
                        Val::Symbol(_) => int(IntType::I32),
                        Val::List(list) => Some(CxxType::List(list.element.clone().into())),
                        val => int(val.int_type().ok()?),
                    },
                }
            }
            ExprKind::Call(callee, arguments) => match &callee.kind {
                ExprKind::Name(path) => self.result_type(path, arguments, false),
                ExprKind::Member { member, .. } => self.result_type(member, arguments, true),
                _ => None,
            },
            _ => None,
        }
    }

    /// What every function of this name returns, if they agree.
    fn result_type(&mut self, path: &Path, arguments: &[Expr], is_method: bool) -> Option<CxxType> {
        let (program, mut all) = (self.program, vec![]);
        match (&*path.name, &*path.arguments, arguments) {
            (name, _, _) if let Some(ty) = IntType::named(name) => return Some(CxxType::Int(ty)),
            (name, [TemplateArgument::Type(ty)], _)
                if matches!(name, "min" | "max" | "bit_cast") || name.starts_with("mask") =>
            {
                return self.cxx_type(ty).ok();
            }
            ("min" | "max" | "abs" | "rotl" | "rotr", [], [first, ..]) if !is_method => {
                return self.static_type(first);
            }
            (name, ..)
                if name.starts_with("countl_")
                    || name.starts_with("countr_")
                    || name == "popcount" =>
            {
                return Some(CxxType::Int(if is_method { IntType::U32 } else { IntType::I32 }));
            }
            (name, ..) if let Some(Val::Lambda(closure)) = self.local(name).map(|it| it.get()) => {
                return self.cxx_type(closure.function.result.as_ref()?).ok();
            }
            (name, ..) => all.extend(
                RESULTS.iter().find(|it| it.1.contains(&name)).map(|it| CxxType::Int(it.0)),
            ),
        }
        let is_function =
            |what: &DeclKind| matches!(what, DeclKind::Function | DeclKind::Prototype);
        let declared = match is_method {
            true if !all.is_empty() => vec![],
            true => {
                program.code.index.named(&path.name).filter(|it| is_function(&it.what)).collect()
            }
            false => self.find(path, is_function).0,
        };
        for found in declared {
            let function = program.function(found)?;
            all.push(
                self.within(found, Val::Void, |it| it.cxx_type(function.result.as_ref()?).ok())?,
            );
        }
        let is_test = ["is", "has"].iter().any(|it| {
            path.name.strip_prefix(it).is_some_and(|it| it.starts_with(char::is_uppercase))
        });
        let first = all.pop().or(is_test.then_some(CxxType::Int(IntType::BOOL)))?;
        let agrees = |other: &CxxType| matches!((&first, other), (CxxType::Int(a), CxxType::Int(b)) if a == b);
        all.iter().all(agrees).then_some(first)
    }
}

/// Whether an expression only names a variable or a field, so that it is harmless to run.
fn is_path(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Member { of, .. } => is_path(of),
        other => matches!(other, ExprKind::Name(_) | ExprKind::This),
    }
}

fn promoted(ty: &CxxType) -> Option<CxxType> {
    common(ty, &CxxType::Int(IntType::I32))
}

/// The usual arithmetic conversions.
fn common(a: &CxxType, b: &CxxType) -> Option<CxxType> {
    let number = |ty: &CxxType| match ty {
        CxxType::Register => Some(CxxType::Int(IntType::U32)),
        CxxType::Align => Some(CxxType::Int(IntType::U64)),
        CxxType::Int(_) | CxxType::Double | CxxType::Single => Some(ty.clone()),
        _ => None,
    };
    Some(match (number(a)?, number(b)?) {
        (CxxType::Int(a), CxxType::Int(b)) => CxxType::Int(if a == b { a } else { a.common(b) }),
        (CxxType::Double, _) | (_, CxxType::Double) => CxxType::Double,
        _ => CxxType::Single,
    })
}
