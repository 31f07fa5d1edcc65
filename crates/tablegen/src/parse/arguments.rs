//! Template arguments: declaring them, and giving them values.
//!
//! In LLVM, `TGParser::ParseTemplateArgValueList` gives the values.

use isel_source::{Diagnostic, Span, plural};
use smallvec::SmallVec;

use super::values::SpannedValue;
use super::{Parser, duplicate};
use crate::eval::Argument;
use crate::fault::{Fault, Outcome};
use crate::lex::{Keyword, Kind};
use crate::store::{Declaration, Parameter, RecordId, RecordKind, Symbol, TypeId, ValueId};
use crate::{codes, limits};

pub(super) type Arguments = SmallVec<[Argument; 8]>;

impl Parser<'_, '_> {
    /// The variable for a parameter: `Class:name`, or `Multiclass::name`.
    pub(super) fn qualified(&mut self, template: RecordId, name: Symbol) -> Symbol {
        let store = &self.eval.store;
        let colons = if store.record(template).kind == RecordKind::Class { ":" } else { "::" };
        let text = [store.name(template), colons, self.text(name)].concat();
        self.eval.store.strings.intern(&text).as_parameter()
    }

    /// `<type name = default, …>`, if there is one.
    pub(super) fn parameters(&mut self, template: RecordId) -> Outcome {
        let opening = self.token.span;
        if !self.eat('<') {
            return Ok(());
        }
        loop {
            self.parameter(template)?;
            if !self.eat(',') {
                return self.close('>', opening).map(drop);
            }
        }
    }

    fn parameter(&mut self, template: RecordId) -> Outcome {
        let start = self.token.span;
        self.eat_kind(Kind::Keyword(Keyword::Field));
        let ty = self.ty()?;
        let (name, span) = self.declared_name()?;
        let earlier = &self.eval.store.record(template).parameters;
        if earlier.iter().any(|other| other.name == name) {
            let message = format!("there is already a template argument `{}`", self.text(name));
            return Err(duplicate(span, message).noticed_at(start, ""));
        }
        if earlier.len() == limits::TEMPLATE_ARGUMENTS {
            return Err(
                Fault::limit("a declaration", earlier.len(), "template arguments").at(span, "")
            );
        }
        let (variable, site) =
            (self.qualified(template, name), self.eval.store.origins.add(&[span]));
        let field = Declaration { name: variable, ty, may_stay_unresolved: false };
        // The parameter is not in scope in its own default: `store = store` means the def.
        let default = if self.eat('=') {
            self.value(Some(ty))?
        } else {
            SpannedValue { value: ValueId::UNSET, span }
        };
        let default =
            self.eval.whole_value(field, default.value).map_err(|f| f.at(default.span, ""))?;
        let parameter = Parameter { name, variable, ty, default, site, used: false };
        self.eval.store.record_mut(template).parameters.push(parameter);
        Ok(())
    }

    pub(super) fn warn_of_unused_parameters(&mut self, template: RecordId) {
        let store = &self.eval.store;
        for parameter in
            store.record(template).parameters.iter().filter(|parameter| !parameter.used)
        {
            let message = format!(
                "the template argument `{}` is never used",
                store.strings.text(parameter.name)
            );
            let warning = Diagnostic::warning(codes::UNUSED_ARGUMENT, message);
            self.eval.report.add(warning.at(store.origins.span(parameter.site), ""));
        }
    }

    /// The `<values>`, if any, after `template` was named at `span`. LLVM converts them to their
    /// parameters' types except where one multiclass inherits another.
    pub(super) fn arguments(
        &mut self,
        template: RecordId,
        span: Span,
        converts: bool,
    ) -> Outcome<Arguments> {
        let mut arguments = Arguments::new();
        let opening = self.token.span;
        if self.eat('<') && !self.eat('>') {
            loop {
                let argument = self.argument(template, &arguments)?;
                arguments.push(argument);
                if !self.eat(',') {
                    break;
                }
            }
            self.close('>', opening)?;
        }
        for argument in arguments.iter_mut().filter(|_| converts) {
            let parameter = self.parameter_for(template, argument);
            let operand = SpannedValue { value: argument.value, span: argument.span };
            argument.value = self.eval.cast(argument.value, parameter.ty)?.ok_or_else(|| {
                let wanted = format!(
                    "`{}` for `{}`",
                    self.eval.type_name(parameter.ty),
                    self.text(parameter.name)
                );
                let fault = self.mismatch(operand, &wanted);
                let fault = self.eval.suggest_brackets(fault, operand.value, parameter.ty);
                self.with_declaration(fault, parameter)
            })?;
        }
        self.check_coverage(template, &arguments)
            .map_err(|fault| fault.at(self.since(span), ""))?;
        Ok(arguments)
    }

    fn parameter_for(&self, template: RecordId, argument: &Argument) -> Parameter {
        self.eval.store.record(template).parameters[self.eval.parameter_index(template, argument)]
    }

    fn argument(&mut self, template: RecordId, earlier: &[Argument]) -> Outcome<Argument> {
        let parameters = &self.eval.store.record(template).parameters;
        let Some(next) = parameters.get(earlier.len()) else {
            let (name, count) =
                (self.eval.store.name(template), plural(parameters.len(), "argument"));
            let fault = self.with_signature(format!("`{name}` takes {count}"), template);
            return Err(fault.at(self.token.span, "one too many"));
        };
        let follows_named =
            earlier.last().is_some_and(|last| self.eval.store.values.symbol(last.key).is_some());
        let expected: Option<TypeId> = (!follows_named).then_some(next.ty);
        let SpannedValue { value, span } = self.value(expected)?;
        if self.at('=') {
            return self.named_argument(template, SpannedValue { value, span });
        }
        if follows_named {
            let message = "an argument without a name cannot follow one with a name";
            return Err(Fault::new(codes::TEMPLATE_ARGUMENTS, message).at(span, ""));
        }
        Ok(Argument { key: ValueId::small(earlier.len() as u32), value, span })
    }

    fn named_argument(&mut self, template: RecordId, name: SpannedValue) -> Outcome<Argument> {
        let store = &self.eval.store;
        let text = store
            .values
            .symbol(name.value)
            .ok_or_else(|| self.mismatch(name, "a name before `=`"))?;
        let parameters = &store.record(template).parameters;
        let Some(&Parameter { variable, ty, .. }) =
            parameters.iter().find(|other| other.name == text)
        else {
            let message =
                format!("`{}` has no argument `{}`", store.name(template), self.text(text));
            return Err(self.with_signature(message, template).at(name.span, ""));
        };
        self.advance();
        let SpannedValue { value, span } = self.value(Some(ty))?;
        if value.is_unset() {
            return Err(Fault::new(codes::TEMPLATE_ARGUMENTS, "a named argument cannot be `?`")
                .at(span, ""));
        }
        Ok(Argument { key: ValueId::string(variable), value, span })
    }

    /// Every parameter needs one value, or a default.
    fn check_coverage(&self, template: RecordId, arguments: &[Argument]) -> Outcome {
        let store = &self.eval.store;
        let parameters = &store.record(template).parameters;
        let mut is_given = SmallVec::<[bool; 32]>::from_elem(false, parameters.len());
        for argument in arguments {
            let index = self.eval.parameter_index(template, argument);
            if std::mem::replace(&mut is_given[index], true) {
                let message =
                    format!("the argument `{}` is given twice", self.text(parameters[index].name));
                return Err(Fault::new(codes::TEMPLATE_ARGUMENTS, message)
                    .also(argument.span, "the second"));
            }
        }
        let mut left_out = parameters.iter().zip(is_given).filter(|&(_, is_given)| !is_given);
        let Some((missing, _)) =
            left_out.find(|(other, _)| !store.values.is_complete(other.default))
        else {
            return Ok(());
        };
        let message =
            format!("`{}` needs a value for `{}`", store.name(template), self.text(missing.name));
        Err(self.with_declaration(self.with_signature(message, template), *missing))
    }

    fn with_declaration(&self, fault: Fault, parameter: Parameter) -> Fault {
        fault.also(self.eval.store.origins.span(parameter.site), "declared here")
    }

    fn with_signature(&self, message: String, template: RecordId) -> Fault {
        let store = &self.eval.store;
        let spell = |parameter: &Parameter| {
            let head =
                format!("{} {}", self.eval.type_name(parameter.ty), self.text(parameter.name));
            let has_default = store.values.is_complete(parameter.default);
            if has_default {
                format!("{head} = {}", self.eval.show(parameter.default))
            } else {
                head
            }
        };
        let parameters: Vec<_> = store.record(template).parameters.iter().map(spell).collect();
        let help =
            format!("it is declared as `{}<{}>`", store.name(template), parameters.join(", "));
        Fault::new(codes::TEMPLATE_ARGUMENTS, message).help(help)
    }
}
