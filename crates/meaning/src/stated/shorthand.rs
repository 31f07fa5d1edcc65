//! The names that a meaning may call with no backend: LLVM's nodes, and its commonest fragments.

use isel_dag::{CondCode, Isd, Type};
use isel_source::{Diagnostic, Span, plural};

use super::{Expr, fault};
use crate::nodes;
use crate::value::modelled;

/// The fragments that extend a load, or cut a store, to the type that ends their name.
const ACCESSES: [(&str, Isd); 4] = [
    ("sextload", Isd::SIGN_EXTEND),
    ("zextload", Isd::ZERO_EXTEND),
    ("extload", Isd::ANY_EXTEND),
    ("truncstore", Isd::STORE),
];

pub(super) fn call(name: &str, span: Span, args: Vec<Expr>) -> Result<Expr, Box<Diagnostic>> {
    let given = args.len();
    let take = |least: usize, most: usize| match (least..=most).contains(&given) {
        true => Ok(args.clone()),
        false => Err(miscount(name, span, given.clamp(least, most), given)),
    };
    let one = || take(1, 1).map(|mut args| args.remove(0));
    let code = CondCode::named(&name.to_uppercase()).filter(|it| it.name().to_lowercase() == name);
    let access = ACCESSES.iter().find_map(|&(stem, opcode)| {
        let ty = modelled(Type::named(name.strip_prefix(stem)?)).ok()?;
        ty.is_integer().then_some((opcode, ty))
    });
    Ok(match (name, code, access) {
        ("not" | "vnot", ..) => Expr::Node(Isd::XOR, vec![one()?, Expr::Integer(-1)]),
        ("ineg", ..) => Expr::Node(Isd::SUB, vec![Expr::Integer(0), one()?]),
        ("width", ..) => Expr::Width(Box::new(one()?)),
        ("load", ..) => Expr::Node(Isd::LOAD, take(1, 1)?),
        ("store", ..) => Expr::Node(Isd::STORE, take(2, 2)?),
        ("rounded", ..) => match &take(2, 2)?[..] {
            [mode, Expr::Node(opcode, args)] if nodes::obeys_mode(*opcode) => {
                Expr::Rounded(Box::new(mode.clone()), *opcode, args.clone())
            }
            _ => {
                let help = "write `(rounded $mode, (fadd $a, $b))`";
                return Err(fault(span, "`rounded` takes a mode, and a node that rounds", help));
            }
        },
        ("set", ..) => match &take(2, 2)?[..] {
            [Expr::Register(register, span), value] => {
                Expr::Set(register.clone(), *span, Box::new(value.clone()))
            }
            _ => return Err(fault(span, "only a register can be set", "write `(set FLAGS, …)`")),
        },
        (_, Some(code), _) => Expr::Node(
            Isd::SETCC,
            [take(2, 2)?, vec![Expr::Integer(code.number().into())]].concat(),
        ),
        (.., Some((Isd::STORE, ty))) => {
            let mut args = take(2, 2)?;
            args[0] = Expr::Cast(ty, Box::new(args[0].clone()));
            Expr::Node(Isd::STORE, args)
        }
        (.., Some((extend, ty))) => {
            let load = Expr::Node(Isd::LOAD, take(1, 1)?);
            Expr::Node(extend, vec![Expr::Cast(ty, Box::new(load))])
        }
        _ => {
            let named = || Isd::all().find(|opcode| opcode.tablegen_name() == Some(name));
            let opcode = Isd::from_cpp_name(name).or_else(named).map(nodes::relaxed);
            match opcode.and_then(|opcode| Some((opcode, nodes::arity(opcode)?))) {
                Some((opcode, (least, most))) => Expr::Node(opcode, take(least, most)?),
                None => Expr::Call(name.to_owned(), span, args),
            }
        }
    })
}

pub(super) fn miscount(name: &str, span: Span, wanted: usize, given: usize) -> Box<Diagnostic> {
    let message = format!("`{name}` takes {}, not {given}", plural(wanted, "operand"));
    fault(span, message, "list every input, and no output")
}

impl Expr {
    /// How many values it gives, unless that depends on another meaning.
    pub(super) fn results(&self) -> Option<usize> {
        match self {
            Expr::Node(opcode, _) => Some(nodes::results(*opcode)),
            Expr::Set(..) => Some(0),
            Expr::Call(..) => None,
            _ => Some(1),
        }
    }
}
