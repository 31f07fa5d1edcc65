//! Chooses among functions of one name, by the number and the kinds of the arguments.

use std::rc::Rc;

use super::Machine;
use super::shape::Shape;
use super::value::{Operand, Val};
use crate::code::{Declaration, What};
use crate::syntax::ast::{Function, Initializer, Variable};

fn is_required(parameter: &Variable) -> bool {
    matches!(parameter.initializer, Initializer::None)
}

impl<'a> Machine<'_, 'a> {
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
            other.what == What::Prototype && other.owner() == declaration.owner()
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
        arguments: &[Operand],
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

    /// The best fit; of equals, the first.
    pub fn choose(
        &mut self,
        candidates: &[&'a Declaration],
        arguments: &[Operand],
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
            let score = self.within(candidate, Val::Void, |machine| {
                let pairs = function.parameters.iter().zip(arguments);
                pairs
                    .map(|(parameter, given)| machine.closeness(parameter, &given.get()))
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

    /// 2 for the very type, 1 for one that converts or might, and `None` for one that cannot.
    fn closeness(&mut self, parameter: &Variable, val: &Val) -> Option<u32> {
        let is_node = parameter.ty.path.name.ends_with("SDNode");
        Some(match (self.shape(&parameter.ty).ok()?, val) {
            (_, Val::Node(_)) if is_node => 2,
            (Shape::Int(ty), Val::Int(int)) => 1 + u32::from(ty == int.ty),
            (Shape::Class(class), Val::Object(object)) if class == object.class => 2,
            (Shape::Service(wanted), Val::Service(given)) => (wanted == *given).then_some(2)?,
            (Shape::Value, Val::Value(_) | Val::Use(_))
            | (Shape::ApInt, Val::ApInt(_))
            | (Shape::ApFloat, Val::ApFloat(_))
            | (Shape::Type, Val::Type(_))
            | (Shape::Text, Val::Text(_))
            | (Shape::List(_), Val::List(_))
            | (Shape::Int(_), Val::Symbol(_))
            | (Shape::Double, Val::Double(_)) => 2,
            (Shape::Any | Shape::Optional(_) | Shape::List(_), _)
            | (_, Val::Unknown(_) | Val::List(_))
            | (Shape::Align | Shape::Double | Shape::Single, Val::Int(_) | Val::Double(_))
            | (Shape::Int(_), Val::Scalable(_))
            | (Shape::Pair | Shape::Class(_), Val::Object(_)) => 1,
            (Shape::Pointer, Val::Int(_) | Val::Symbol(_) | Val::Type(_)) => return None,
            (
                Shape::Pointer | Shape::Opaque(_),
                Val::Value(_) | Val::ApInt(_) | Val::ApFloat(_),
            ) => return None,
            (Shape::Pointer | Shape::Opaque(_), _) => 0,
            _ => return None,
        })
    }
}
