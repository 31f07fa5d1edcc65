//! Types, qualified names and template arguments.

use std::rc::Rc;

use super::Parser;
use super::ast::{Name, Path, TemplateArgument, TypeName};

const SPECIFIERS: [&str; 12] = [
    "static",
    "inline",
    "constexpr",
    "virtual",
    "explicit",
    "mutable",
    "volatile",
    "typename",
    "struct",
    "class",
    "enum",
    "extern",
];

impl Parser {
    /// A type with its `*` and `&`.
    pub fn type_name(&mut self) -> Option<TypeName> {
        let base = self.base_type()?;
        Some(self.indirections(base))
    }

    /// A type without them, since in `int *a, b` they belong to each name.
    pub(super) fn base_type(&mut self) -> Option<TypeName> {
        let mut constant = self.specifiers();
        let path = self.arithmetic_type().or_else(|| self.path(true))?;
        constant |= self.specifiers();
        Some(TypeName { path, constant, ..TypeName::default() })
    }

    fn specifiers(&mut self) -> bool {
        let mut constant = false;
        while self.peek(0) == "const" || SPECIFIERS.contains(&self.peek(0)) {
            constant |= self.peek(0).starts_with("const");
            self.at += 1;
        }
        constant
    }

    pub(super) fn indirections(&mut self, mut ty: TypeName) -> TypeName {
        while self.eat("*") {
            ty.pointer = true;
            ty.constant = self.eat("const");
        }
        ty.reference = self.eat("&") || self.eat("&&");
        ty
    }

    /// `unsigned long long` and its kind, under the name that `<cstdint>` gives it.
    pub(super) fn arithmetic_type(&mut self) -> Option<Path> {
        let (start, mut width, mut sign) = (self.at, 32, "");
        loop {
            match self.peek(0) {
                "unsigned" => sign = "u",
                "char" => width = 8,
                "short" => width = 16,
                "long" => width = 64,
                "signed" | "int" => {}
                _ => break,
            }
            self.at += 1;
        }
        (self.at > start).then(|| TypeName::named(&format!("{sign}int{width}_t")).path)
    }

    /// Outside a type, `a < b` starts template arguments only if a call or a scope follows them.
    pub(super) fn path(&mut self, in_type: bool) -> Option<Path> {
        let mut path = Path::default();
        if self.eat("::") {
            path.scopes.push(Name::default());
        }
        loop {
            self.eat("template");
            path.name = self.word()?;
            if self.peek(0) == "<" {
                let arguments = self.attempt(|parser| {
                    parser.at += 1;
                    let arguments = parser.list(">", Self::template_argument)?;
                    (in_type || matches!(parser.peek(0), "(" | "::" | "{")).then_some(arguments)
                });
                path.arguments = arguments.unwrap_or_default();
            }
            if !self.eat("::") {
                return Some(path);
            }
            let is_outermost = matches!(&*path.name, "llvm" | "std");
            path.scopes.push(if is_outermost { Name::default() } else { path.name.clone() });
        }
    }

    pub(super) fn template_argument(&mut self) -> Option<TemplateArgument> {
        let ty = self.attempt(|parser| {
            let ty = parser.type_name().filter(|_| matches!(parser.peek(0), "," | ">" | "("))?;
            if parser.peek(0) == "(" {
                // A signature, as in `function_ref<bool(SDValue)>`.
                parser.at += 1;
                parser.list(")", Self::parameter).filter(|_| &*ty.path.name == "bool")?;
            }
            Some(ty)
        });
        match ty {
            Some(ty) => Some(TemplateArgument::Type(Rc::new(ty))),
            None => Some(TemplateArgument::Value(Rc::new(self.template_value()?))),
        }
    }
}
