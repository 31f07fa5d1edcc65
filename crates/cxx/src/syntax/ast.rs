//! The syntax tree of the C++ subset.

use std::rc::Rc;

use isel_source::Span;

use crate::integer::Int;

pub(crate) type Name = Rc<str>;

/// `A::B::name<arguments>`, where an empty scope stands for `::`, `llvm::` or `std::`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Path {
    pub scopes: Vec<Name>,
    pub name: Name,
    /// Those of the last part that has any, so `numeric_limits<T>::max` keeps its `T`.
    pub arguments: Vec<TemplateArgument>,
}

impl Path {
    /// The innermost scope, or an empty string.
    pub fn owner(&self) -> &str {
        self.scopes.last().map_or("", |scope| scope)
    }
}

impl std::fmt::Display for Path {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.scopes
            .iter()
            .filter(|scope| !scope.is_empty())
            .try_for_each(|scope| write!(f, "{scope}::"))?;
        f.write_str(&self.name)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum TemplateArgument {
    /// A type, or a name that may turn out to be a value.
    Type(Rc<TypeName>),
    Value(Rc<Expr>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TypeName {
    pub path: Path,
    pub pointer: bool,
    pub reference: bool,
    pub constant: bool,
    pub is_static: bool,
}

impl TypeName {
    pub fn named(name: &str) -> Self {
        Self { path: Path { name: name.into(), ..Path::default() }, ..Self::default() }
    }
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum ExprKind {
    Int(Int),
    Double(f64),
    Single(f32),
    Text(Name),
    Null,
    This,
    Name(Path),
    Member {
        of: Box<Expr>,
        arrow: bool,
        member: Path,
    },
    Call(Box<Expr>, Vec<Expr>),
    Index(Box<Expr>, Box<Expr>),
    Unary(&'static str, Box<Expr>),
    /// `++` and `--`: `operator` is `+` or `-`.
    Step {
        operator: &'static str,
        target: Box<Expr>,
        postfix: bool,
    },
    Binary(&'static str, Box<Expr>, Box<Expr>),
    /// `=`, or with an operator, `+=` and the like.
    Assign(Option<&'static str>, Box<Expr>, Box<Expr>),
    Conditional(Box<[Expr; 3]>),
    Cast(TypeName, Box<Expr>),
    Braces(Vec<Expr>),
    Lambda(Rc<Function>, Captures),
    /// `new T(arguments)`.
    New(TypeName, Vec<Expr>),
    /// `sizeof` of anything but one of the integer types.
    SizeOf(Box<Expr>),
    Unsupported,
}

/// What stands between a lambda's square brackets.
#[derive(Debug, Default)]
pub(crate) struct Captures {
    /// Whether a variable that is not named is copied, as with `[=]`.
    pub copies: bool,
    /// Each variable that is named, whether it is shared, and the value of `[name = value]`.
    pub named: Vec<(Name, bool, Option<Expr>)>,
}

#[derive(Debug)]
pub(crate) enum Initializer {
    None,
    /// `= value`, or `{values}`.
    Value(Expr),
    /// `(arguments)`.
    Arguments(Vec<Expr>),
}

/// A variable, a field or a parameter.
#[derive(Debug)]
pub(crate) struct Variable {
    pub ty: TypeName,
    pub name: Name,
    /// The names of `auto [a, b]`.
    pub parts: Vec<Name>,
    /// `Some` for an array, with each of its lengths that is written.
    pub array: Option<Vec<Option<Expr>>>,
    /// The width of a bit-field.
    pub bits: Option<Expr>,
    pub initializer: Initializer,
}

#[derive(Debug)]
pub(crate) struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

/// What an `if`, a `switch` or a loop tests, after running any declarations in its brackets.
#[derive(Debug)]
pub(crate) struct Condition {
    pub setup: Vec<Stmt>,
    pub test: Expr,
}

#[derive(Debug)]
pub(crate) enum StmtKind {
    Expr(Expr),
    Declare(Vec<Variable>),
    Alias(Name, Rc<TypeName>),
    Enum(Enum),
    Block(Vec<Stmt>),
    If(Condition, Box<Stmt>, Option<Box<Stmt>>),
    Switch(Condition, Vec<Stmt>),
    Loop(Box<Loop>),
    ForEach(Box<Variable>, Expr, Box<Stmt>),
    /// `case value:`, or with no value, `default:`.
    Case(Option<Expr>),
    Label(Name),
    Goto(Name),
    Return(Option<Expr>),
    Break,
    Continue,
    Unsupported,
}

/// `for`, `while` and `do`.
#[derive(Debug)]
pub(crate) struct Loop {
    pub start: Option<Stmt>,
    pub condition: Option<Condition>,
    pub step: Option<Expr>,
    pub body: Stmt,
    pub tests_first: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Function {
    pub template: Vec<Variable>,
    /// The arguments that an explicit specialization is for: the 8 of `template <> int f<8>()`.
    pub specialization: Option<Vec<TemplateArgument>>,
    pub is_const: bool,
    /// `None` for a constructor, and for a lambda that does not say.
    pub result: Option<TypeName>,
    pub parameters: Vec<Variable>,
    /// A constructor's `: Member(arguments)`.
    pub members: Vec<(Name, Vec<Expr>)>,
    pub body: Vec<Stmt>,
}

#[derive(Debug)]
pub(crate) struct Enum {
    /// Empty if it has none.
    pub name: Name,
    pub is_scoped: bool,
    pub underlying: Option<TypeName>,
    pub members: Vec<(Name, Option<Expr>)>,
}
