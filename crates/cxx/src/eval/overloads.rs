//! Chooses among functions of one name, by the number and the kinds of the arguments.

use std::rc::Rc;

use super::Evaluator;
use crate::code::{DeclKind, Declaration};
use crate::syntax::ast::{Function, Initializer, Variable};
use crate::value::{CxxType, ExprValue, Kind, Val, ap_int};

fn is_required(parameter: &Variable) -> bool {
    matches!(parameter.initializer, Initializer::None)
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
        let types = |function: &Function| -> Vec<_> {
            function.parameters.iter().map(|parameter| parameter.ty.path.name.clone()).collect()
        };
        let mut parsed = prototypes.filter_map(|prototype| self.program.function(prototype));
        parsed
            .find(|prototype| types(prototype) == types(function))
            .unwrap_or_else(|| function.clone())
    }

    /// As [`choose`](Self::choose), among those that can take this many template arguments.
    pub(super) fn choose_template(
        &mut self,
        candidates: &[&'a Declaration],
        given: usize,
        arguments: &[ExprValue],
    ) -> Option<&'a Declaration> {
        if candidates.len() < 2 {
            return self.choose(candidates, arguments);
        }
        // A type may be deduced, and a number never is.
        let takes = |candidate: &&Declaration| {
            self.program.function(candidate).is_none_or(|function| {
                let is_missing =
                    |rest: &Variable| is_required(rest) && &*rest.ty.path.name != "typename";
                function.template.len() == given
                    || self
                        .with_defaults(candidate, &function)
                        .template
                        .get(given..)
                        .is_some_and(|rest| !rest.iter().any(is_missing))
            })
        };
        let candidates: Vec<_> = candidates.iter().copied().filter(takes).collect();
        self.choose(&candidates, arguments)
    }

    /// The overload whose parameters have the highest total [rank](Self::conversion_rank); of
    /// equals, the first. C++ itself compares argument by argument.
    ///
    /// For `f(Op, 1)`, with `Op` an `SDValue`:
    ///
    /// | candidate | ranks | |
    /// |---|---|---|
    /// | `f(SDValue, int)` | 2 + 2 | chosen |
    /// | `f(SDValue, uint64_t)` | 2 + 1 | |
    /// | `f(SDNode *, int)` | none | `Op` is no pointer |
    pub fn choose(
        &mut self,
        candidates: &[&'a Declaration],
        arguments: &[ExprValue],
    ) -> Option<&'a Declaration> {
        let mut best: Option<(u32, &Declaration)> = None;
        for &candidate in candidates {
            let Some(function) = self.program.function(candidate) else {
                // It cannot be ruled out, and calling it says that it is outside the subset.
                best = best.or(Some((0, candidate)));
                continue;
            };

            let fits = match function.parameters.get(arguments.len()..) {
                Some([]) => true,
                Some(_) => !is_required(
                    &self.with_defaults(candidate, &function).parameters[arguments.len()],
                ),
                None => false,
            };
            if fits && candidates.len() == 1 {
                return Some(candidate);
            }
            let score = self.within(candidate, Val::Void, |evaluator| {
                let pairs = function.parameters.iter().zip(arguments);
                pairs
                    .map(|(parameter, given)| evaluator.conversion_rank(parameter, &given.get()))
                    .sum::<Option<u32>>()
            });
            if let Some(score) =
                score.filter(|&score| fits && best.is_none_or(|best| best.0 <= score))
            {
                best = Some((score + 1, candidate));
            }
        }
        best.map(|(_, declaration)| declaration)
    }

    /// 2 for the very type, 1 for one that converts or might, 0 for a pointer or a class that the
    /// model cannot judge, and `None` for one that cannot convert.
    fn conversion_rank(&mut self, parameter: &Variable, val: &Val) -> Option<u32> {
        if let Val::Symbolic(symbolic) = val {
            let alike = match symbolic.kind {
                Kind::Int(ty) => Val::Int(ty.of(0)),
                Kind::ApInt => ap_int(symbolic.term.width, 0).ok()?.into(),
                Kind::Node => Val::Value(None),
            };
            return self.conversion_rank(parameter, &alike);
        }
        let is_node = parameter.ty.path.name.ends_with("SDNode");
        Some(match (self.cxx_type(&parameter.ty).ok()?, val) {
            (_, Val::Node(_)) if is_node => 2,
            (CxxType::Int(ty), Val::Int(int)) => 1 + u32::from(ty == int.ty),
            (CxxType::Class(class), Val::Object(object)) if class == object.class => 2,
            (CxxType::Singleton(wanted), Val::Singleton(given)) => {
                (wanted == *given).then_some(2)?
            }
            (CxxType::Value, Val::Value(_) | Val::Use(_))
            | (CxxType::ApInt, Val::ApInt(_))
            | (CxxType::ApFloat, Val::ApFloat(_))
            | (CxxType::Type, Val::Type(_))
            | (CxxType::Text, Val::Text(_))
            | (CxxType::List(_), Val::List(_))
            | (CxxType::Int(_), Val::Symbol(_))
            | (CxxType::Double, Val::Double(_)) => 2,
            (CxxType::Any | CxxType::Optional(_) | CxxType::List(_), _)
            | (_, Val::Unknown(_) | Val::List(_))
            | (CxxType::Align | CxxType::Double | CxxType::Single, Val::Int(_) | Val::Double(_))
            | (CxxType::Int(_), Val::Scalable(_))
            | (CxxType::Pair | CxxType::Class(_), Val::Object(_)) => 1,
            (CxxType::Pointer, Val::Int(_) | Val::Symbol(_) | Val::Type(_)) => return None,
            (
                CxxType::Pointer | CxxType::Opaque(_),
                Val::Value(_) | Val::ApInt(_) | Val::ApFloat(_),
            ) => return None,
            (CxxType::Pointer | CxxType::Opaque(_), _) => 0,
            _ => return None,
        })
    }
}
