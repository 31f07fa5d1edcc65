//! The words of the language.

use isel_source::Span;

use crate::store::{Op, Symbol};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Name(Symbol),
    /// `$name`.
    Label(Symbol),
    String(Symbol),
    Code(Symbol),
    Int(i64),
    /// `0b0101`, with the number of digits.
    Binary(i64, u32),
    Bang(Op),
    Keyword(Keyword),
    /// One of `: ; , . < > [ ] { } ( ) = ? # + -`.
    Sign(char),
    Ellipsis,
    /// Text that is no token. It has been reported.
    Invalid,
    End,
}

macro_rules! keywords {
    ($($keyword:ident = $text:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Keyword {
            $($keyword,)*
        }

        impl Keyword {
            pub fn named(text: &str) -> Option<Self> {
                match text {
                    $($text => Some(Self::$keyword),)*
                    _ => None,
                }
            }

            pub fn text(self) -> &'static str {
                match self {
                    $(Self::$keyword => $text,)*
                }
            }
        }
    };
}

keywords! {
    Assert = "assert",
    Bit = "bit",
    Bits = "bits",
    Class = "class",
    Code = "code",
    Dag = "dag",
    Def = "def",
    Defm = "defm",
    Defset = "defset",
    Deftype = "deftype",
    Defvar = "defvar",
    Dump = "dump",
    Else = "else",
    False = "false",
    Field = "field",
    Foreach = "foreach",
    If = "if",
    In = "in",
    Include = "include",
    Int = "int",
    Let = "let",
    List = "list",
    Multiclass = "multiclass",
    String = "string",
    Then = "then",
    True = "true",
}

impl Kind {
    pub fn starts_statement(self) -> bool {
        use Keyword::*;
        self.starts_definition() || matches!(self, Self::Keyword(Assert | Defvar | Dump | Let))
    }

    /// Whether it starts a statement that cannot stand in the body of a record.
    pub fn starts_definition(self) -> bool {
        use Keyword::*;
        matches!(
            self,
            Self::Keyword(Class | Def | Defm | Defset | Deftype | Foreach | If | Multiclass)
        )
    }
}
