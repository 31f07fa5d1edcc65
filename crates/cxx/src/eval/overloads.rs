//! Chooses among functions of one name, as C++ does: the best is no worse for any argument.
//!
//! For `f(Op, B)`, with `Op` an `SDValue` and `B` a `bool`:
//!
//! | candidate | ranks | |
//! |---|---|---|
//! | `f(SDValue, int)` | exact, promotion | chosen |
//! | `f(SDValue, uint64_t)` | exact, conversion | |
//! | `f(SDNode *, int)` | none | `Op` is no pointer |
//!
//! A value here says less of its type than C++ knows: an enumerator is only an integer. Where that
//! leaves the choice open, the call is unknown.

use std::rc::Rc;

use super::Evaluator;
use crate::code::{DeclKind, Declaration};
use crate::integer::IntType;
use crate::syntax::ast::{Function, Initializer, Name, Variable};
use crate::value::{CxxType, ExprValue, Family, Kind, Outcome, Val, ap_int, singleton_named};

/// How well an argument fits a parameter, from the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// Through a constructor, or in a way that the model cannot judge.
    UserDefined,
    Conversion,
    Promotion,
    Exact,
    /// Either exactly or not at all, and the value does not say which.
    Doubtful,
}

struct Viable<'a> {
    declaration: &'a Declaration,
    function: Rc<Function>,
    ranks: Vec<Rank>,
}

fn is_required(parameter: &Variable) -> bool {
    matches!(parameter.initializer, Initializer::None)
}

fn signature(function: &Function) -> Vec<(&Name, bool)> {
    function.parameters.iter().map(|it| (&it.ty.path.name, it.ty.pointer)).collect()
}

impl<'a> Evaluator<'_, 'a> {
    /// The function itself, or the prototype that gives its default arguments.
    pub fn with_defaults(
        &self,
        declaration: &Declaration,
        function: &Rc<Function>,
    ) -> Rc<Function> {
        let mut all = function.parameters.iter().chain(&function.template);
        if all.any(|parameter| !is_required(parameter)) {
            return function.clone();
        }
        let same = |other: &&Declaration| {
            other.what == DeclKind::Prototype && other.owner() == declaration.owner()
        };
        let prototypes = self.program.code.index.named(&declaration.name).filter(same);
        let mut parsed = prototypes.filter_map(|prototype| self.program.function(prototype));
        parsed
            .find(|prototype| signature(prototype) == signature(function))
            .unwrap_or_else(|| function.clone())
    }

    /// Whether an operator is one that takes all of `operands` as its parameters.
    pub(super) fn is_free_operator(&self, found: &Declaration, operands: &[ExprValue]) -> bool {
        let names_class = |(parameter, operand): (&Variable, &ExprValue)| matches!(operand.get(), Val::Object(object) if self.is_a(&object, &parameter.ty.path.name));
        found.what == DeclKind::Function
            && self.program.function(found).is_some_and(|it| {
                it.parameters.len() == operands.len()
                    && it.parameters.iter().zip(operands).any(names_class)
            })
    }

    /// `None` if no candidate can take these arguments.
    pub fn choose(
        &mut self,
        candidates: &[&'a Declaration],
        template: &[Val],
        arguments: &[ExprValue],
    ) -> Outcome<Option<&'a Declaration>> {
        let mut fitting = vec![];
        for &declaration in candidates {
            // It cannot be ruled out, and calling it says that it is outside the subset.
            let Some(function) = self.program.function(declaration) else {
                return Ok(Some(declaration));
            };
            if self.takes(declaration, &function, template, arguments.len())? {
                fitting.push(Viable { declaration, function, ranks: vec![] });
            }
        }
        if let ([only], 1) = (&*fitting, candidates.len()) {
            return Ok(Some(only.declaration));
        }
        fitting.retain_mut(|Viable { declaration, function, ranks }| {
            self.within(declaration, Val::Void, |evaluator| {
                let pairs = function.parameters.iter().zip(arguments);
                ranks.extend(pairs.map_while(|(parameter, given)| {
                    evaluator.rank(function, parameter, &given.get())
                }));
            });
            ranks.len() == arguments.len()
        });
        self.best(fitting, arguments)
    }

    /// Whether a function can be called with these template arguments, and this many others.
    fn takes(
        &mut self,
        declaration: &Declaration,
        function: &Rc<Function>,
        template: &[Val],
        count: usize,
    ) -> Outcome<bool> {
        if let Some(wanted) = function.specialization.as_ref().filter(|it| !it.is_empty()) {
            for (wanted, given) in wanted.iter().zip(template) {
                let is_same = match (
                    self.within(declaration, Val::Void, |it| it.template_argument(wanted))?,
                    given,
                ) {
                    (Val::CxxType(CxxType::Int(a)), Val::CxxType(CxxType::Int(b))) => a == *b,
                    (wanted, given) => self.combine("==", wanted, given.clone()).number()? != 0,
                };
                if !is_same {
                    return Ok(false);
                }
            }
            return Ok(wanted.len() == template.len() && function.parameters.len() >= count);
        }
        if function.parameters.len() == count && function.template.len() == template.len() {
            return Ok(true);
        }
        let declared = self.with_defaults(declaration, function);
        // A type may be deduced, and a number never is, but for the length of an array.
        let is_missing = |it: &Variable| is_required(it) && &*it.ty.path.name != "typename";
        Ok(declared.parameters.get(count..).is_some_and(|rest| !rest.iter().any(is_required))
            && declared
                .template
                .get(template.len()..)
                .is_some_and(|rest| !rest.iter().any(is_missing)))
    }

    fn best(
        &self,
        mut viable: Vec<Viable<'a>>,
        arguments: &[ExprValue],
    ) -> Outcome<Option<&'a Declaration>> {
        let differ_at = |all: &[Viable<'_>], at: usize| {
            all.iter().any(|it| signature(&it.function)[at] != signature(&all[0].function)[at])
        };
        let is_doubtful = |at: usize| {
            viable.iter().any(|it| it.ranks[at] == Rank::Doubtful) && differ_at(&viable, at)
        };
        if let Some(at) = (0..arguments.len()).find(|&at| is_doubtful(at)) {
            return Err(match arguments[at].get() {
                Val::Unknown(why) => why,
                _ => self.stop(format!(
                    "it is not known which `{}` this calls",
                    viable[0].declaration.name
                )),
            });
        }
        let beats = |a: &[Rank], b: &[Rank]| a != b && a.iter().zip(b).all(|(a, b)| a >= b);
        let all: Vec<_> = viable.iter().map(|it| it.ranks.clone()).collect();
        viable.retain(|it| !all.iter().any(|other| beats(other, &it.ranks)));
        // A function comes before a specialization, and that before its template.
        let generality = |it: &Viable<'_>| {
            (!it.function.template.is_empty(), it.function.specialization.is_some())
        };
        let least = viable.iter().map(generality).min();
        viable.retain(|it| Some(generality(it)) == least);

        let Some(first) = viable.first() else { return Ok(None) };
        let is_again = |it: &&Viable<'_>| {
            signature(&it.function) == signature(&first.function)
                && self.is_second_definition(first.declaration, it.declaration)
        };
        if let Some(second) = viable[1..].iter().find(is_again) {
            let [a, b] =
                [first, second].map(|it| self.program.code.path(it.declaration.file).display());
            return Err(self.stop(format!(
                "`{}` is defined twice: in {a}, and in {b}",
                first.declaration.name
            )));
        }
        let is_number = |at: usize| matches!(arguments[at].get(), Val::Int(_));
        let is_integer =
            |it: &Viable<'_>, at: usize| IntType::named(&it.function.parameters[at].ty.path.name);
        match (0..arguments.len()).any(|at| {
            is_number(at) && viable.iter().any(|it| is_integer(it, at) != is_integer(first, at))
        }) {
            true => {
                Err(self
                    .stop(format!("it is not known which `{}` this calls", first.declaration.name)))
            }
            false => Ok(Some(first.declaration)),
        }
    }

    /// Whether two functions with one signature would clash when the backend is linked.
    fn is_second_definition(&self, first: &Declaration, second: &Declaration) -> bool {
        let code = self.program.code;
        let is_shared = |it: &Declaration| code.is_header(it.file) && it.what != DeclKind::Function;
        // Each file may have a helper, or a class, of its own by any name.
        let is_private = match first.owner() {
            "" => !code.index.named(&first.name).any(is_shared),
            owner => {
                singleton_named(owner).is_none()
                    && code.index.named(owner).any(|it| it.file == first.file && !is_shared(it))
            }
        };
        first.file != second.file
            && first.scopes == second.scopes
            && code.folder(first.file).is_some()
            && code.folder(first.file) == code.folder(second.file)
            && !is_private
    }

    /// `None` if `val` cannot be passed for `parameter`.
    fn rank(&mut self, function: &Function, parameter: &Variable, val: &Val) -> Option<Rank> {
        use Rank::*;
        if let Val::Symbolic(symbolic) = val {
            let alike = match symbolic.kind {
                Kind::Int(ty) => Val::Int(ty.of(0)),
                Kind::ApInt => ap_int(symbolic.term.width, 0).ok()?.into(),
                Kind::Node => Val::Value(None),
            };
            return self.rank(function, parameter, &alike);
        }
        let name = &parameter.ty.path.name;
        if function.template.iter().any(|it| it.name == *name) {
            return Some(Exact);
        }
        let is_enum = |evaluator: &Self| {
            IntType::named(name).is_none()
                && evaluator
                    .type_declaration(&parameter.ty.path)
                    .is_some_and(|it| it.what == DeclKind::Enum)
        };
        let cxx_type = if parameter.array.is_some() {
            CxxType::Pointer
        } else {
            self.cxx_type(&parameter.ty).ok()?
        };
        Some(match (cxx_type, val) {
            (_, Val::Unknown(_)) => Doubtful,
            (_, Val::Node(_)) if &**name == "SDNode" => Conversion,
            (_, Val::Node(_)) if name.ends_with("SDNode") => {
                let class = [Val::CxxType(CxxType::Opaque(name.clone()))];
                let is_one = self.model_function("isa", &class, &[val.clone().into()]).ok()?;
                is_one.truth().map_or(Some(Doubtful), |is_one| is_one.then_some(Exact))?
            }
            (CxxType::Int(_), Val::Int(_)) if is_enum(self) => Doubtful,
            (CxxType::Int(ty), Val::Int(int)) if ty == int.ty => Exact,
            (CxxType::Int(ty), Val::Int(int)) if ty == int.ty.promoted() => Promotion,
            (CxxType::Register, Val::Symbol(symbol)) => {
                (symbol.family == Family::Register).then_some(Exact)?
            }
            (CxxType::Int(IntType::U32), Val::Symbol(_)) | (CxxType::Double, Val::Single(_)) => {
                Promotion
            }
            (CxxType::Class(class), Val::Object(object)) if class == object.class => Exact,
            (CxxType::Class(class), Val::Object(object)) if self.is_a(object, &class) => Conversion,
            (CxxType::Singleton(wanted), Val::Singleton(given)) => {
                (wanted == *given).then_some(Exact)?
            }
            (CxxType::Pointer, Val::Singleton(given)) => {
                (singleton_named(name) == Some(*given)).then_some(Exact)?
            }
            (CxxType::Pointer, Val::Pointer(cell)) if let Val::Object(object) = cell.get() => {
                self.is_a(&object, name).then_some(Exact)?
            }
            (CxxType::List(element) | CxxType::View(element), Val::List(list)) => {
                let is_alike = |first: Val| match *element {
                    CxxType::Value => {
                        matches!(first, Val::Value(_) | Val::Use(_) | Val::Unknown(_))
                    }
                    CxxType::Type => matches!(first, Val::Type(_) | Val::Unknown(_)),
                    CxxType::Int(_) => !matches!(first, Val::Value(_) | Val::Type(_)),
                    _ => true,
                };
                list.cell(0).is_none_or(|first| is_alike(first.get())).then_some(Exact)?
            }
            (CxxType::Value, Val::Value(_) | Val::Use(_))
            | (CxxType::ApInt, Val::ApInt(_))
            | (CxxType::ApFloat, Val::ApFloat(_))
            | (CxxType::Type, Val::Type(_))
            | (CxxType::Flags, Val::Flags(_))
            | (CxxType::Text, Val::Text(_))
            | (CxxType::Keyed(..) | CxxType::Array(..), Val::List(_))
            | (CxxType::Optional(_), Val::Optional(_))
            | (CxxType::Tuple(_), Val::Object(_))
            | (CxxType::Single, Val::Single(_))
            | (CxxType::Double, Val::Double(_)) => Exact,
            (
                CxxType::Int(_) | CxxType::Double | CxxType::Single,
                Val::Int(_) | Val::Double(_) | Val::Single(_),
            )
            | (CxxType::Int(_), Val::Symbol(_) | Val::Scalable(_)) => Conversion,
            (
                CxxType::Pointer,
                Val::Int(_) | Val::Symbol(_) | Val::Type(_) | Val::Object(_) | Val::Lambda(_),
            )
            | (
                CxxType::Pointer | CxxType::Opaque(_),
                Val::Value(_) | Val::Use(_) | Val::ApInt(_) | Val::ApFloat(_) | Val::Node(_),
            ) => {
                return None;
            }
            (CxxType::Pointer, _) => Conversion,
            (CxxType::Class(class), _) if !self.program.methods(&class, &class).is_empty() => {
                UserDefined
            }
            (CxxType::Int(_), Val::Object(object))
                if !self.program.methods(&object.class, &"operator T".into()).is_empty() =>
            {
                UserDefined
            }
            (CxxType::View(element), _) => matches!(
                (&*element, val),
                (CxxType::Value, Val::Value(_))
                    | (CxxType::Type, Val::Type(_))
                    | (CxxType::Int(_), Val::Int(_) | Val::Symbol(_))
            )
            .then_some(UserDefined)?,
            (CxxType::Any | CxxType::Optional(_) | CxxType::Opaque(_), _)
            | (CxxType::Align | CxxType::Register, Val::Int(_)) => UserDefined,
            (_, Val::List(braces)) if matches!(braces.element, CxxType::Any) => UserDefined,
            _ => return None,
        })
    }
}
