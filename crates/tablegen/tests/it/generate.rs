//! Random TableGen programs. They are well typed on the whole, with a slip now and then, so that
//! they try both what the language computes and what it refuses.

use std::sync::LazyLock;

use fastrand::Rng;

const PREAMBLE: &str = r#"def op;
class A<int n = 1> { int num = n; string text = "a"; }
class B<string s, bits<4> m = 5> : A<2> { let text = s; bits<4> mask = m; list<int> ints = [4, 2]; }
class C<dag d = (op 0:$a)> { dag tree = d; bit flag = 1; }
def a0 : A; def a1 : A<7>; def b0 : B<"x">; def c0 : C; def bc : B<"y", 9>, C;
"#;

const SIMPLE_TYPES: [&str; 12] =
    ["bit", "int", "int", "int", "string", "string", "bits<1>", "bits<4>", "dag", "A", "B", "C"];

/// A type, and the text of an expression that has it.
pub static RULES: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let text = crate::read_beside("expressions.txt");
    let rules = text.lines().filter_map(|line| line.split_once('\t'));
    rules.map(|(ty, text)| (ty.to_owned(), text.to_owned())).collect()
});

#[derive(Clone)]
struct Variable {
    name: String,
    ty: String,
}

/// A class or a multiclass that can be used.
#[derive(Clone)]
struct Template {
    name: String,
    parameters: Vec<Variable>,
    /// How many of the parameters have no default.
    required: usize,
    fields: Vec<Variable>,
}

struct Generator {
    random: Rng,
    /// One expression in this many has a type of its own choosing.
    slips: u32,
    names: usize,
    scope: Vec<Variable>,
    classes: Vec<Template>,
    multiclasses: Vec<Template>,
    /// What makes a def's name differ from one turn of the open loops to the next.
    suffix: String,
    in_template: bool,
}

pub fn program(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let mut generator = Generator {
        slips: [12, 60, 1_000][random.usize(..3)],
        random,
        names: 0,
        scope: vec![],
        classes: vec![],
        multiclasses: vec![],
        suffix: String::new(),
        in_template: false,
    };
    let mut text = String::new();
    for _ in 0..generator.random.usize(1..4) {
        text += &match generator.random.u32(..8) {
            0..3 => generator.class() + &generator.def(),
            3..5 => generator.multiclass() + &generator.defm(),
            _ => generator.statement(2),
        };
    }
    match generator.random.u32(..4) {
        // Many short lines show exactly where an error is placed.
        0 => text = text.replace(", ", ",\n").replace('(', "(\n").replace(')', "\n)\n"),
        1 => text = mistype(&text, &mut generator.random),
        _ => {}
    }
    PREAMBLE.to_owned() + &text
}

/// Leaves out one word or sign, or puts another in its place.
fn mistype(text: &str, random: &mut Rng) -> String {
    let mut pieces: Vec<_> = text.split_inclusive(|c: char| !c.is_alphanumeric()).collect();
    let (at, other) = (random.usize(..pieces.len()), pieces[random.usize(..pieces.len())]);
    pieces[at] = if random.bool() { other } else { "" };
    pieces.concat()
}

impl Generator {
    fn one_in(&mut self, times: u32) -> bool {
        self.random.u32(..times) == 0
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names - 1)
    }

    fn ty(&mut self) -> String {
        match self.one_in(4) {
            true => format!("list<{}>", self.ty()),
            false => SIMPLE_TYPES[self.random.usize(..SIMPLE_TYPES.len())].to_owned(),
        }
    }

    fn variable(&mut self, prefix: &str) -> Variable {
        Variable { name: self.name(prefix), ty: self.ty() }
    }

    fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.scope.len(), self.suffix.clone(), self.in_template);
        let written = write(self);
        self.scope.truncate(outer.0);
        (self.suffix, self.in_template) = (outer.1, outer.2);
        written
    }

    fn value(&mut self, ty: &str) -> String {
        let depth = self.random.i32(0..3);
        self.expression(ty, depth)
    }

    fn expression(&mut self, ty: &str, depth: i32) -> String {
        if self.one_in(self.slips) {
            let other = self.ty();
            return if self.one_in(4) { "?".to_owned() } else { self.expression(&other, depth) };
        }
        let variables: Vec<_> = self.scope.iter().filter(|known| known.ty == ty).collect();
        if !variables.is_empty() && self.random.u32(..4) < if depth > 0 { 1 } else { 3 } {
            return variables[self.random.usize(..variables.len())].name.clone();
        }
        let element = ty.strip_prefix("list<").and_then(|rest| rest.strip_suffix('>'));
        let fitting = RULES.iter().filter_map(|(gives, text)| match gives.as_str() {
            "%T" => Some((ty, text)),
            "list<%T>" => Some((element?, text)),
            _ => (gives == ty).then_some((ty, text)),
        });
        let is_allowed = |(_, text): &(_, &String)| match text.as_str() {
            "NAME" => self.in_template,
            "[@%T@]" => true,
            _ => (depth > 0) == text.contains('@'),
        };
        let choices: Vec<_> = fitting.filter(is_allowed).collect();
        let (matched, text) = choices[self.random.usize(..choices.len())];
        let text = text.replace("%T", matched).replace("%U", &self.ty());
        let text = text.replace("%x", &self.name("x")).replace("%y", &self.name("y"));
        let fill = |(index, piece): (usize, &str)| match index % 2 {
            0 => piece.to_owned(),
            _ => self.scoped(|this| this.hole(piece, depth - 1)),
        };
        text.split('@').enumerate().map(fill).collect()
    }

    fn hole(&mut self, hole: &str, depth: i32) -> String {
        let mut parts = hole.split(';');
        let ty = parts.next().unwrap();
        for (name, ty) in parts.filter_map(|part| part.split_once('=')) {
            self.scope.push(Variable { name: name.to_owned(), ty: ty.to_owned() });
        }
        self.expression(ty, depth)
    }

    /// A new template, and the text of its name and parameters.
    fn head(&mut self, prefix: &str) -> (Template, String) {
        let (name, count) = (self.name(prefix), self.random.usize(..4));
        let required = self.random.usize(..=count);
        let (mut parameters, mut texts) = (vec![], vec![]);
        self.in_template = true;
        for index in 0..count {
            let parameter = self.variable("p");
            let default = (index >= required).then(|| format!(" = {}", self.value(&parameter.ty)));
            texts.push(format!(
                "{} {}{}",
                parameter.ty,
                parameter.name,
                default.unwrap_or_default()
            ));
            self.scope.push(parameter.clone());
            parameters.push(parameter);
        }
        let text = if count == 0 { name.clone() } else { format!("{name}<{}>", texts.join(", ")) };
        (Template { name, parameters, required, fields: vec![] }, text)
    }

    fn use_of(&mut self, template: &Template) -> String {
        let count = self.random.usize(template.required..=template.parameters.len());
        let first_named = self.random.usize(..8);
        let argument = |(index, Variable { name, ty }): (usize, &Variable)| {
            let value = self.value(ty);
            if index < first_named { value } else { format!("{name} = {value}") }
        };
        let arguments: Vec<_> =
            template.parameters[..count].iter().enumerate().map(argument).collect();
        format!("{}<{}>", template.name, arguments.join(", "))
    }

    fn class(&mut self) -> String {
        let (class, text) = self.scoped(|this| {
            let (class, head) = this.head("K");
            let (fields, body) = this.record_body();
            (Template { fields, ..class }, format!("class {head}{body}"))
        });
        self.classes.push(class);
        text
    }

    /// The parents and the body of a record, and the fields that they give it.
    fn record_body(&mut self) -> (Vec<Variable>, String) {
        let (mut fields, mut parents) = (vec![], vec![]);
        if let Some(parent) = self.classes.last().cloned().filter(|_| !self.one_in(6)) {
            parents.push(self.use_of(&parent));
            fields = parent.fields;
        }
        if self.one_in(6) {
            parents.push(format!("A<{}>", self.value("int")));
        }
        self.scope.extend(fields.clone());
        let colon = if parents.is_empty() { "" } else { " : " };
        let mut text = format!("{colon}{} {{\n", parents.join(", "));
        for _ in 0..self.random.usize(1..3) {
            text += &match (self.random.u32(..12), self.random.choice(fields.clone())) {
                (0, _) => self.defvar(),
                (1, _) => self.check(),
                (2, Some(Variable { name, ty })) if ty == "bits<4>" => {
                    format!("let {name}{{3, 0}} = {{{}, 1}};\n", self.value("bit"))
                }
                (2..5, Some(Variable { name, ty })) => {
                    // A field that is set from itself is an error, and must not be a common one.
                    let value = self.value(&ty);
                    let value = if value == name { self.expression(&ty, 2) } else { value };
                    format!("let {name} = {value};\n")
                }
                _ => {
                    let (field, text) = self.field();
                    self.scope.push(field.clone());
                    fields.push(field);
                    text
                }
            };
        }
        (fields, text + "}\n")
    }

    fn field(&mut self) -> (Variable, String) {
        let mut field = self.variable("f");
        let value = match self.random.choice(self.classes.clone()).filter(|_| self.one_in(4)) {
            Some(ref class) if let Some(inner) = self.random.choice(&class.fields) => {
                field.ty.clone_from(&inner.ty);
                format!(" = {}.{}", self.use_of(class), inner.name)
            }
            _ if self.one_in(12) => String::new(),
            _ => format!(" = {}", self.value(&field.ty)),
        };
        // A loose field shows how far an expression got, where another would be an error.
        let keyword = if self.one_in(2) { "field " } else { "" };
        let text = format!("{keyword}{} {}{value};\n", field.ty, field.name);
        (field, text)
    }

    fn defvar(&mut self) -> String {
        let variable = self.variable("v");
        let text = format!("defvar {} = {};\n", variable.name, self.value(&variable.ty));
        self.scope.push(variable);
        text
    }

    fn check(&mut self) -> String {
        match self.one_in(3) {
            true => format!("dump {};\n", self.value("string")),
            false => format!("assert !or({}, {}), \"no\";\n", self.value("bit"), self.value("int")),
        }
    }

    fn record_name(&mut self, prefix: &str) -> String {
        let name = self.name(prefix) + &self.suffix;
        match self.random.u32(..8) {
            0 | 1 => String::new(),
            2 if self.in_template => format!("{name} # NAME"),
            3 => format!("{name} # {}", self.value("int")),
            _ => name,
        }
    }

    fn def(&mut self) -> String {
        format!("def {}{}", self.record_name("d"), self.scoped(Self::record_body).1)
    }

    fn multiclass(&mut self) -> String {
        let (multiclass, text) = self.scoped(|this| {
            let (multiclass, mut head) = this.head("M");
            if let Some(parent) = this.multiclasses.last().cloned().filter(|_| this.one_in(3)) {
                head = format!("{head} : {}", this.use_of(&parent));
            }
            (multiclass, format!("multiclass {head} {}", this.block(2)))
        });
        self.multiclasses.push(multiclass);
        text
    }

    fn defm(&mut self) -> String {
        let Some(multiclass) = self.multiclasses.last().cloned() else { return self.def() };
        let class =
            if self.one_in(4) { format!(", C<{}>", self.value("dag")) } else { String::new() };
        format!("defm {} : {}{class};\n", self.record_name("m"), self.use_of(&multiclass))
    }

    fn block(&mut self, depth: u32) -> String {
        self.scoped(|this| {
            let statements = (0..this.random.usize(1..3)).map(|_| this.statement(depth));
            format!("{{\n{}}}\n", statements.collect::<String>())
        })
    }

    fn statement(&mut self, depth: u32) -> String {
        match self.random.u32(..if depth == 0 { 8 } else { 14 }) {
            0 => self.defvar() + &self.def(),
            1 => self.check(),
            2 | 3 => self.defm(),
            4..8 => self.def(),
            8 | 9 => self.scoped(|this| {
                let mut item = this.variable("i");
                if this.random.bool() {
                    item.ty = "int".to_owned();
                }
                let items = match item.ty.as_str() {
                    "int" if this.random.bool() => {
                        ["0...2", "{3-2, 0}"][this.random.usize(..2)].into()
                    }
                    ty => this.value(&format!("list<{ty}>")),
                };
                this.suffix += &format!(" # _ # !repr({})", item.name);
                this.scope.push(item.clone());
                format!("foreach {} = {items} in {}", item.name, this.block(depth - 1))
            }),
            10 => format!("if {} then {}", self.value("int"), self.block(depth - 1)),
            11 => {
                let (condition, then) = (self.value("bit"), self.block(depth - 1));
                format!("if {condition} then {then}else {}", self.block(depth - 1))
            }
            12 if !self.in_template => {
                let set = Variable { name: self.name("set"), ty: "list<A>".to_owned() };
                let (name, number) = (self.record_name("d"), self.value("int"));
                let text =
                    format!("defset list<A> {} = {{\ndef {name} : A<{number}>;\n}}\n", set.name);
                self.scope.push(set);
                text
            }
            _ => {
                let (number, bits) = (self.value("int"), self.value("bit"));
                let (name, text) = (self.record_name("d"), self.value("string"));
                format!("let num = {number}, mask<1> = {bits} in\ndef {name} : B<{text}>;\n")
            }
        }
    }
}
