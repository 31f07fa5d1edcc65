//! Types, qualified names and template arguments.

use std::rc::Rc;

use super::Parser;
use super::ast::{Name, Path, TemplateArgument, TypeName};

const SPECIFIERS: [&str; 13] = [
    "friend",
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

/// The name of the function that is declared as `operator` and then `words`. A conversion to
/// anything but `bool` has one name, whatever its type.
pub(crate) fn operator_function(words: &[&str]) -> String {
    match words {
        ["bool"] => "operator bool".to_owned(),
        [first, ..] if first.starts_with(char::is_alphabetic) => "operator T".to_owned(),
        marks => format!("operator{}", marks.concat()),
    }
}

impl Parser {
    /// A type with its `*` and `&`.
    pub fn type_name(&mut self) -> Option<TypeName> {
        let base = self.base_type()?;
        Some(self.indirections(base))
    }

    /// A type without them, since in `int *a, b` they belong to each name.
    pub(super) fn base_type(&mut self) -> Option<TypeName> {
        let mut ty = TypeName::default();
        self.specifiers(&mut ty);
        ty.path = self.arithmetic_type().or_else(|| self.path(true))?;
        self.specifiers(&mut ty);
        Some(ty)
    }

    fn specifiers(&mut self, ty: &mut TypeName) {
        while self.peek(0) == "const" || SPECIFIERS.contains(&self.peek(0)) {
            ty.constant |= self.peek(0).starts_with("const");
            ty.is_static |= self.peek(0) == "static";
            self.at += 1;
        }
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
                "double" if width == 64 => return None,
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
            path.name = self.word().or_else(|| self.operator_name())?;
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

    /// `operator==`, which is the name of a function like any other.
    fn operator_name(&mut self) -> Option<Name> {
        self.expect("operator")?;
        let is_call = self.peek(0) == "(";
        let length = (usize::from(is_call)..8).find(|&ahead| self.peek(ahead) == "(")?;
        let words: Vec<_> = (0..length).map(|ahead| self.peek(ahead)).collect();
        let name = operator_function(&words);
        self.at += length;
        Some(name.into())
    }

    pub(super) fn template_argument(&mut self) -> Option<TemplateArgument> {
        let ty = self.attempt(|parser| {
            let ty = parser.type_name().filter(|_| matches!(parser.peek(0), "," | ">" | "("))?;
            if parser.peek(0) == "(" {
                // A signature, as in `function_ref<bool(SDValue)>`.
                parser.at += 1;
                let is_result = matches!(&*ty.path.name, "bool" | "void" | "SDValue");
                parser.list(")", Self::parameter).filter(|_| is_result)?;
            }
            Some(ty)
        });
        match ty {
            Some(ty) => Some(TemplateArgument::Type(Rc::new(ty))),
            None => Some(TemplateArgument::Value(Rc::new(self.template_value()?))),
        }
    }
}
