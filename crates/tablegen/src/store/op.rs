//! What a compound value can be.

macro_rules! ops {
    ($($(#[$doc:meta])* $form:ident,)* ; $($(#[$bang_doc:meta])* $bang:ident = $name:literal,)*) => {
        /// The kind of a [`Node`](super::Node), and so the meaning of its operands. Those of a
        /// bang operator are its arguments as written, unless it says otherwise.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Op {
            $($(#[$doc])* $form,)*
            $($(#[$bang_doc])* $bang,)*
        }

        impl Op {
            pub const BANG_NAMES: &[&str] = &[$($name),*];

            /// The operator that is written `!name`.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$bang),)*
                    "getop" => Some(Self::GetDagOperator),
                    "setop" => Some(Self::SetDagOperator),
                    _ => None,
                }
            }

            /// The name of a bang operator, without the `!`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$bang => $name,)*
                    _ => "",
                }
            }
        }
    };
}

ops! {
    /// The bits, lowest first.
    Bits,
    /// The elements.
    List,
    /// See [`DagParts`](super::DagParts).
    Dag,
    /// `[{ text }]`: the text and its site.
    Code,
    /// The variable's name.
    Variable,
    /// `value{index}`.
    BitOf,
    /// `record.name`.
    Field,
    /// `Class<…>`: the class, then for each argument its position or name, and its value.
    Instance,
    /// `list[index]`.
    Element,
    /// `list[indices]`.
    Slice,
    /// `first...last`, inside a slice.
    Interval,
    ;
    Add = "add",
    And = "and",
    Cast = "cast",
    Con = "con",
    /// Conditions and values, by turns.
    Cond = "cond",
    /// The arguments, then the site of the whole, the operator and the list.
    MakeDag = "dag",
    Div = "div",
    Empty = "empty",
    Eq = "eq",
    /// The argument, then the type's id.
    Exists = "exists",
    Filter = "filter",
    Find = "find",
    Foldl = "foldl",
    Foreach = "foreach",
    Ge = "ge",
    GetDagArg = "getdagarg",
    GetDagName = "getdagname",
    GetDagOperator = "getdagop",
    GetDagOpName = "getdagopname",
    Gt = "gt",
    Head = "head",
    If = "if",
    Initialized = "initialized",
    /// The argument, then the type's id.
    Instances = "instances",
    Interleave = "interleave",
    /// The argument, then the type's id.
    IsA = "isa",
    Le = "le",
    ListConcat = "listconcat",
    ListFlatten = "listflatten",
    ListRemove = "listremove",
    ListSplat = "listsplat",
    LogTwo = "logtwo",
    Lt = "lt",
    Match = "match",
    Mul = "mul",
    Ne = "ne",
    Not = "not",
    Or = "or",
    Range = "range",
    Repr = "repr",
    SetDagArg = "setdagarg",
    SetDagName = "setdagname",
    SetDagOperator = "setdagop",
    SetDagOpName = "setdagopname",
    Shl = "shl",
    Size = "size",
    Sra = "sra",
    Srl = "srl",
    StrConcat = "strconcat",
    Sub = "sub",
    Subst = "subst",
    Substr = "substr",
    Tail = "tail",
    ToLower = "tolower",
    ToUpper = "toupper",
    Xor = "xor",
}

impl Op {
    /// Whether the result depends on which defs exist, and so can change while the operands don't.
    pub fn looks_up_records(self) -> bool {
        matches!(self, Self::Cast | Self::Exists | Self::Instances)
    }

    /// Whether the last operand says where it was written.
    pub fn ends_with_site(self) -> bool {
        matches!(self, Self::Dag | Self::Code | Self::MakeDag)
    }
}
