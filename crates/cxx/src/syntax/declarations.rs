//! Variables, functions and enums.

use super::Parser;
use super::ast::{Enum, ExprKind, Function, Initializer, TypeName, Variable};

impl Parser {
    /// `T a = 1, *b`. After the braces of a `struct` or an `enum`, the type is `known` already.
    pub fn variables(&mut self, known: Option<TypeName>) -> Option<Vec<Variable>> {
        let base = known.or_else(|| self.base_type())?;
        let mut variables = vec![];
        while variables.is_empty() || self.eat(",") {
            let mut variable = self.declarator(base.clone())?;
            (!variable.name.is_empty() || !variable.parts.is_empty()).then_some(())?;
            if self.peek(0) == ":" && self.peek(2) != ")" {
                variable.bits = self.attempt(|parser| {
                    parser.at += 1;
                    parser.template_value().filter(|_| matches!(parser.peek(0), ";" | "," | "="))
                });
            }
            if self.eat("=") || self.peek(0) == "{" {
                variable.initializer = Initializer::Value(self.assignment()?);
            } else if self.eat("(") {
                variable.initializer = Initializer::Arguments(self.list(")", Self::assignment)?);
            }
            variables.push(variable);
        }
        Some(variables)
    }

    fn declarator(&mut self, base: TypeName) -> Option<Variable> {
        let mut ty = self.indirections(base);
        // A pointer to a function, `(*name)(int)`, or a reference to an array, `(&name)[4]`.
        let bracketed = self.attempt(|parser| {
            parser.expect("(")?;
            (parser.eat("*") || parser.eat("&")).then_some(())?;
            let name = parser.word().filter(|_| parser.eat(")"))?;
            matches!(parser.peek(0), "(" | "[").then(|| (parser.skip_group(), name).1)
        });
        if let Some(name) = bracketed {
            ty.pointer = true;
            let (parts, initializer) = (vec![], Initializer::None);
            return Some(Variable { ty, name, parts, array: None, bits: None, initializer });
        }
        let binds = &*ty.path.name == "auto" && self.eat("[");
        let parts = if binds { self.list("]", Self::word)? } else { vec![] };
        let name = self.attempt(|parser| parser.path(false)).unwrap_or_default().name;
        let mut array = None;
        while !name.is_empty() && self.eat("[") {
            let length = if self.peek(0) == "]" { None } else { Some(self.expression()?) };
            self.expect("]")?;
            array.get_or_insert_with(Vec::new).push(length);
        }
        Some(Variable { ty, name, parts, array, bits: None, initializer: Initializer::None })
    }

    pub(super) fn parameter(&mut self) -> Option<Variable> {
        let base = self.base_type()?;
        let mut parameter = self.declarator(base)?;
        if self.eat("=") {
            parameter.initializer = Initializer::Value(self.assignment()?);
        }
        Some(parameter)
    }

    /// For `typename T`, the type is called `typename`.
    fn template_parameter(&mut self) -> Option<Variable> {
        let is_type = self.eat("typename") || self.eat("class");
        let base = if is_type { TypeName::named("typename") } else { self.base_type()? };
        let mut parameter = self.declarator(base)?;
        if self.eat("=") {
            parameter.initializer = Initializer::Value(self.template_value()?);
        }
        Some(parameter)
    }

    /// A definition, or a prototype, which gets an empty body.
    pub fn function(&mut self) -> Option<Function> {
        let mut function = Function::default();
        let mut is_specialization = false;
        while self.eat("template") {
            self.expect("<")?;
            function.template = self.list(">", Self::template_parameter)?;
            is_specialization = function.template.is_empty();
        }
        let first = self.type_name()?;
        if !self.eat("(") {
            function.result = Some(first);
            let name = self.path(true)?;
            function.specialization = is_specialization.then_some(name.arguments);
            self.expect("(")?;
        }
        if self.peek(0) == "void" && self.peek(1) == ")" {
            self.at += 1;
        }
        function.parameters = self.list(")", Self::parameter)?;
        self.function_tail(&mut function)?;
        while self.eat(":") || self.eat(",") {
            // TableGen's output, which holds the members that it declares.
            if self.peek(0) == "#" {
                while self.eat("#") {}
                continue;
            }
            let member = self.path(true)?.name;
            let start = self.at;
            let arguments = self.attempt(|parser| {
                let close = if parser.eat("(") { ")" } else { parser.expect("{").map(|()| "}")? };
                parser.list(close, Self::assignment)
            });
            let arguments = arguments.unwrap_or_else(|| {
                self.skip_group();
                vec![self.made(start, ExprKind::Unsupported)]
            });
            function.members.push((member, arguments));
        }
        if self.peek(0) == "{" {
            function.body = self.block()?;
        }
        Some(function)
    }

    pub(super) fn function_tail(&mut self, function: &mut Function) -> Option<()> {
        while matches!(self.peek(0), "const" | "override" | "final" | "noexcept" | "mutable") {
            function.is_const |= self.peek(0) == "const";
            self.at += 1;
        }
        if self.eat("->") {
            function.result = Some(self.type_name()?);
        }
        Some(())
    }

    pub fn enumeration(&mut self) -> Option<Enum> {
        self.eat("typedef");
        self.expect("enum")?;
        let is_scoped = self.eat("class") || self.eat("struct");
        let name = std::iter::from_fn(|| self.word()).last().unwrap_or_default();
        let underlying = if self.eat(":") { Some(self.type_name()?) } else { None };
        self.expect("{")?;
        let members = self.list("}", |parser| {
            let name = parser.word()?;
            Some((name, if parser.eat("=") { Some(parser.assignment()?) } else { None }))
        })?;
        Some(Enum { name, is_scoped, underlying, members })
    }
}
