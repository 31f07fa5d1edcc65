//! `multiclass` and `defm`.
//!
//! In LLVM, `TGParser::ParseMultiClass` and `ParseDefm`.

use isel_source::Span;

use super::scope::Scope;
use super::{Multiclass, Parser, duplicate};
use crate::codes;
use crate::eval::{Entry, Expansion};
use crate::fault::{Fault, Outcome};
use crate::lex::{Keyword, Kind};
use crate::store::{Op, OriginKind, OriginStep, RecordId, RecordKind, TypeId, ValueId};

impl Parser<'_, '_> {
    pub(super) fn multiclass(&mut self) -> Outcome {
        self.advance();
        let (name, span) = self.name("a name for the multiclass")?;
        if let Some(first) = self.multiclasses.get(&name) {
            let store = &self.eval.store;
            let message = format!("there is already a multiclass `{}`", self.text(name));
            let first = store.origins.definition(store.record(first.head).trail);
            return Err(duplicate(span, message).also(first, "the first"));
        }
        let head = self.new_template(RecordKind::Multiclass, name, span);
        self.multiclasses.insert(name, Multiclass { head, body: vec![] });
        let failures = self.recovery.failures;

        self.multiclass = Some(head);
        let body = self.collect(Scope::of(head), |this| this.multiclass_rest(head));
        self.multiclass = None;
        self.multiclasses.insert(name, Multiclass { head, body: body? });
        if self.recovery.failures == failures {
            self.warn_of_unused_parameters(head);
        } else {
            self.mark_failed(Keyword::Multiclass, name);
        }
        Ok(())
    }

    fn multiclass_rest(&mut self, head: RecordId) -> Outcome {
        self.parameters(head)?;
        let inherits = self.eat(':');
        let mut has_more = inherits;
        while has_more {
            let name = self.name_variable(head)?;
            let inherited = self.use_multiclass(name, OriginKind::Unlisted)?;
            self.bodies[0].extend(inherited);
            has_more = self.eat(',');
        }
        if inherits && !self.at('{') {
            return self.expect(';').map(drop);
        }
        let opening = self.expect('{')?;
        if self.at('}') {
            return Err(
                Fault::new(codes::SYNTAX, "a multiclass cannot be empty").at(self.token.span, "")
            );
        }
        while !self.at('}') && self.token.kind != Kind::End {
            self.recovering(|this| match this.token.kind {
                Kind::Keyword(Keyword::Deftype) => Err(this.misplaced("a multiclass")),
                _ => this.statement(),
            });
        }
        self.end_of_body(opening)
    }

    /// `Multiclass<arguments>`: a copy of its body in which `NAME` is `name`.
    fn use_multiclass(&mut self, name: ValueId, kind: OriginKind) -> Outcome<Vec<Entry>> {
        let (multiclass, span) = self.name("the name of a multiclass")?;
        let head = self.template(RecordKind::Multiclass, multiclass, span)?;
        let arguments = self.arguments(head, span, kind == OriginKind::Defm)?;
        let mut bindings = self.eval.bind(head, &arguments);
        bindings.push(self.eval.store.record(head).name_variable, name);

        let step = Some(OriginStep { span, kind, multiclass });
        let expansion =
            Expansion { bindings: &bindings, is_outermost: self.bodies.is_empty(), step };
        // A multiclass that uses itself gets the statements that it has so far.
        let body = if self.multiclass == Some(head) {
            &self.bodies[0]
        } else {
            &self.multiclasses[&multiclass].body
        };
        let mut entries = Vec::with_capacity(body.len());
        let outcome = self.eval.expand(body, expansion, Some(&mut entries));
        outcome.map(|()| entries).map_err(|fault| self.by_way_of(fault, span))
    }

    fn by_way_of(&self, fault: Fault, span: Span) -> Fault {
        fault
            .at(span, "")
            .also(span, format!("made by this use of `{}`", self.lexer.map.text(span)))
    }

    pub(super) fn defm(&mut self) -> Outcome {
        self.advance();
        let name = match self.record_name()? {
            Some(name) => name,
            None => self.anonymous_defm_name()?,
        };
        self.expect(':')?;
        let mut entries = self.use_multiclass(name, OriginKind::Defm)?;
        let mut has_reached_classes = false;
        while self.eat(',') {
            let classes = &self.eval.store.classes;
            has_reached_classes |=
                matches!(self.token.kind, Kind::Name(next) if classes.contains_key(&next));
            if has_reached_classes {
                self.inherit_in_all(&mut entries)?;
            } else {
                entries.extend(self.use_multiclass(name, OriginKind::Defm)?);
            }
        }
        for mut entry in entries {
            entry.each_record(&mut |record| self.apply_lets(record))?;
            self.add(entry)?;
        }
        self.expect(';').map(drop)
    }

    fn anonymous_defm_name(&mut self) -> Outcome<ValueId> {
        let name = self.eval.next_anonymous_name();
        let Some(multiclass) = self.multiclass else { return Ok(name) };
        let prefix = self.name_variable(multiclass)?;
        self.eval.apply(Op::StrConcat, TypeId::STRING, &[prefix, name])
    }

    /// A class at the end of a `defm` becomes a parent of each def.
    fn inherit_in_all(&mut self, entries: &mut [Entry]) -> Outcome {
        let (name, span) = self.name("the name of a class")?;
        let class = self.template(RecordKind::Class, name, span)?;
        let arguments = self.arguments(class, span, true)?;
        let mut inherit = |record: &mut _| self.eval.inherit(record, class, &arguments, span);
        entries.iter_mut().try_for_each(|entry| entry.each_record(&mut inherit))
    }
}
