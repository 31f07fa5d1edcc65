//! Types as they are written.

use super::{Parser, duplicate, wrong_type};
use crate::eval::check_width;
use crate::fault::{Fault, Outcome};
use crate::lex::{Keyword, Kind};
use crate::limits;
use crate::store::{RecordKind, TypeId};

impl Parser<'_, '_> {
    pub(super) fn ty(&mut self) -> Outcome<TypeId> {
        let simple = match self.token.kind {
            Kind::Keyword(Keyword::Bit) => TypeId::BIT,
            Kind::Keyword(Keyword::Int) => TypeId::INT,
            Kind::Keyword(Keyword::String | Keyword::Code) => TypeId::STRING,
            Kind::Keyword(Keyword::Dag) => TypeId::DAG,
            Kind::Keyword(Keyword::Bits) => return self.bits_type(),
            Kind::Keyword(Keyword::List) => {
                self.advance();
                let element = self.nested(Self::type_in_angles)?;
                return self.list_of(element);
            }
            Kind::Name(name) if let Some(&ty) = self.aliases.get(&name) => ty,
            Kind::Name(name) => {
                let class = self.template(RecordKind::Class, name, self.token.span)?;
                self.eval.store.record_type(&[class])
            }
            _ => return Err(self.expected("a type")),
        };
        self.advance();
        Ok(simple)
    }

    pub(super) fn type_in_angles(&mut self) -> Outcome<TypeId> {
        self.expect('<')?;
        let ty = self.ty()?;
        self.expect('>').map(|_| ty)
    }

    /// `list<element>`. Aliases can nest it deeper than any one line does.
    pub(super) fn list_of(&mut self, element: TypeId) -> Outcome<TypeId> {
        let types = &mut self.eval.store.types;
        if std::iter::successors(Some(element), |&ty| types.element(ty)).count() > limits::NESTING {
            return Err(Fault::limit("the nesting of a type", limits::NESTING, "levels"));
        }
        Ok(types.list(element))
    }

    fn bits_type(&mut self) -> Outcome<TypeId> {
        self.advance();
        self.expect('<')?;
        let Kind::Int(width @ 0..) = self.token.kind else {
            return Err(self.expected("a number of bits"));
        };
        let span = self.advance();
        check_width(width as u64).map_err(|fault| fault.at(span, ""))?;
        self.expect('>')?;
        Ok(self.eval.store.types.bits(width as usize))
    }

    /// `deftype name = type;`
    pub(super) fn deftype(&mut self) -> Outcome {
        self.advance();
        let (name, span) = self.name("a name for the type")?;
        if self.aliases.contains_key(&name) || self.eval.store.classes.contains_key(&name) {
            return Err(duplicate(span, format!("there is already a type `{}`", self.text(name))));
        }
        self.expect('=')?;
        let (start, ty) = (self.token.span, self.ty()?);
        if self.eval.store.types.classes(ty).is_some() {
            return Err(wrong_type(start, "`deftype` cannot rename a class".to_owned()));
        }
        self.aliases.insert(name, ty);
        self.expect(';').map(drop)
    }
}
