//! `.meanings` files, which say what instructions, registers and a target's own nodes compute.
//!
//! ```text
//! X0 = 0
//! (LUI 0..1048575:$imm) = (i32 (shl $imm, 12))
//! (SH $value, $base, $offset) = (truncstorei16 $value, (add $base, $offset))
//! ```
//!
//! A file is parsed with no backend, so that it can be tested against an emulator alone. Linking
//! then checks its names against a backend's records.

mod apply;
mod link;
mod parse;
mod shorthand;

use isel_dag::{Isd, Type};
use isel_source::{Diagnostic, SourceFile, Span};
use rustc_hash::FxHashMap;

pub use link::Fit;

/// The code of an error in a `.meanings` file.
pub const BAD_MEANING: &str = "bad-meaning";

/// The files that come with `isel`, as their names and texts. Each is for the target that it names.
pub const SHIPPED: &[(&str, &str)] =
    &[("RISCV.meanings", include_str!("../../data/RISCV.meanings"))];

/// What some `.meanings` files say. The default is nothing.
#[derive(Clone, Debug, Default)]
pub struct Meanings {
    /// In the order of the files, and of their lines.
    all: Vec<Meaning>,
    by_name: FxHashMap<String, Vec<usize>>,
}

/// One line of a file.
#[derive(Clone, Debug)]
pub struct Meaning {
    /// What it is about. Once linked, a node goes by its opcode and an intrinsic by its name in IR.
    pub name: String,
    /// One for each input.
    pub parameters: Vec<Parameter>,
    /// The whole line.
    pub span: Span,
    name_span: Span,
    /// The results and the effects, in order.
    items: Vec<Expr>,
    /// What follows `if`.
    condition: Option<Expr>,
}

/// An input of a [`Meaning`].
#[derive(Clone, Debug)]
pub struct Parameter {
    /// With its `$`. A constant has none.
    pub name: String,
    /// What it may be, if not anything.
    pub range: Option<Range>,
    span: Span,
}

/// The values that a [`Parameter`] stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Range {
    /// The line is about this one value. Others may have lines of their own.
    Case(i128),
    /// The operand holds these two and all between.
    Between(i128, i128),
    /// The operand holds what the `ImmLeaf` of this name accepts.
    Leaf(String),
}

#[derive(Clone, Debug)]
enum Expr {
    Parameter(usize),
    Integer(i128),
    /// As an operand of `sext_inreg`.
    Type(Type),
    Cast(Type, Box<Expr>),
    Width(Box<Expr>),
    Node(Isd, Vec<Expr>),
    /// A float node, in the rounding mode that the first expression gives.
    Rounded(Box<Expr>, Isd, Vec<Expr>),
    /// A register: one with a meaning, or else an input.
    Register(String, Span),
    /// Anything else that has a meaning, or a node that has none.
    Call(String, Span, Vec<Expr>),
    Set(String, Span, Box<Expr>),
}

impl Meaning {
    /// Which parameter is the amount, if all that it does is shift or rotate.
    pub fn amount(&self) -> Option<usize> {
        let [item] = &self.items[..] else { return None };
        match if let Expr::Cast(_, inner) = item { inner } else { item } {
            Expr::Node(Isd::SHL | Isd::SRL | Isd::SRA | Isd::ROTL | Isd::ROTR, args) => {
                if let Expr::Parameter(index) = args[1] {
                    Some(index)
                } else {
                    None
                }
            }
            _ => None,
        }
    }
}

impl Meanings {
    /// Reads a file by itself, up to its first error. Gives the target that it names, if any.
    pub fn parse(file: &SourceFile) -> Result<(Self, Option<String>), Box<Diagnostic>> {
        let (all, target) = parse::file(file)?;
        let mut meanings = Self::default();
        all.into_iter().for_each(|meaning| meanings.push(meaning));
        Ok((meanings, target))
    }

    /// Every meaning, the most trusted first.
    pub fn all(&self) -> &[Meaning] {
        &self.all
    }

    /// Those of one thing.
    pub fn of(&self, name: &str) -> impl Iterator<Item = &Meaning> + Clone {
        self.by_name.get(name).into_iter().flatten().map(|&index| &self.all[index])
    }

    fn push(&mut self, meaning: Meaning) {
        self.by_name.entry(meaning.name.clone()).or_default().push(self.all.len());
        self.all.push(meaning);
    }
}

fn fault(span: Span, message: impl Into<String>, help: impl Into<String>) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(BAD_MEANING, message).at(span, "").help(help))
}
