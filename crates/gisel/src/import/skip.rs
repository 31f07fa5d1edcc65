//! Why a pattern gives no rule, and what to add so that it does.
//!
//! LLVM gives such reasons through `failedImport`.

use isel_patterns::{Kind, Node, Pattern};
use isel_source::Diagnostic;
use isel_tablegen::Record;

use crate::codes;

/// A translation, or the node that has none.
pub(super) type Imported<'a, T> = Result<T, (Node<'a>, Cause<'a>)>;

/// A pattern that GlobalISel does not import.
pub struct Skip<'a> {
    pub(super) pattern: Pattern<'a>,
    pub(super) part: Node<'a>,
    pub(super) cause: Cause<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Cause<'a> {
    OptedOut,
    Bfloat,
    NoInstruction,
    NoMatcher,
    NoRenderer,
    Predicate(Record<'a>),
    LeafPredicate(Record<'a>),
    /// `None` if inference left the type open.
    Type(Option<Record<'a>>),
    Condition,
    InnerResults,
    Leaf,
    SharedPart,
    SetsRegister(Record<'a>),
    NoResultInstruction,
    TooFewResults,
    OperandCount,
    ResultLeaf,
    NoOutput,
    NoClass,
    ComputedIndex,
    /// Some registers of this class lack the subregister.
    PartialIndex(Record<'a>),
    /// All of them do.
    WrongIndex(Record<'a>),
    /// The same in a `REG_SEQUENCE`, where LLVM does not check.
    Crash(Record<'a>),
}

impl<'a> Skip<'a> {
    /// The pattern.
    pub fn pattern(&self) -> Pattern<'a> {
        self.pattern
    }

    /// Whether the pattern asked for it, with `GISelShouldIgnore`.
    pub fn is_intended(&self) -> bool {
        matches!(self.cause, Cause::OptedOut)
    }

    /// It as a message, placed at the pattern's `def` as LLVM places it.
    pub fn diagnostic(&self) -> Diagnostic {
        let (reason, help) = self.words();
        let diagnostic = match self.cause {
            Cause::Crash(_) => Diagnostic::error(codes::CRASH, reason)
                .note("`llvm-tblgen -gen-global-isel` crashes on this pattern, with no message"),
            Cause::Bfloat | Cause::OptedOut => Diagnostic::warning(
                codes::IGNORED,
                format!("GlobalISel ignores this pattern: {reason}"),
            ),
            _ => Diagnostic::warning(
                codes::SKIPPED,
                format!("GlobalISel skips this pattern: {reason}"),
            ),
        };
        let diagnostic = diagnostic.at(self.pattern.record().span(), "").help(help);
        let diagnostic = diagnostic.also(self.part.written_span(), "because of this");
        match self.pattern.record().instantiations().last() {
            Some(outermost) => diagnostic.also(outermost.span, "in this use of the multiclass"),
            None => diagnostic,
        }
    }

    /// What is in the way, and what to do about it.
    pub fn words(&self) -> (String, String) {
        let part = self.part;
        let it = part.record().map_or_else(|| part.brief(), |record| record.name().to_owned());
        let say = |reason: String, help: &str| (reason, help.to_owned());
        match self.cause {
            Cause::OptedOut => {
                say("it sets `GISelShouldIgnore`".into(), "take that out to have it imported")
            }
            Cause::Bfloat => say(
                "a low-level type cannot tell `bf16` from `f16`".into(),
                "select it in C++; `let GISelShouldIgnore = true` says that this is meant",
            ),
            Cause::NoInstruction => self.no_instruction(&it),
            Cause::NoMatcher => (
                format!("the `ComplexPattern` `{it}` has no matcher for MIR"),
                format!(
                    "add `def : GIComplexOperandMatcher<s{}, \"{}\">, GIComplexPatternEquiv<{it}>;`, \
                     and write that function in the instruction selector",
                    part.ty(0).map(|ty| ty.bits).filter(|&bits| bits == 64).unwrap_or(32),
                    part.record().and_then(|it| it.string("SelectFunc")).unwrap_or("select"),
                ),
            ),
            Cause::NoRenderer => (
                format!("the `SDNodeXForm` `{it}` has no renderer for MIR"),
                format!(
                    "its C++ works on DAG nodes: add `def : GICustomOperandRenderer<\"render{}\">, \
                     GISDNodeXFormEquiv<{it}>;`, and write that function in the instruction selector",
                    capitalised(&it),
                ),
            ),
            Cause::Predicate(fragment) => predicate(fragment, part),
            Cause::LeafPredicate(fragment) => (
                format!("the test of `{fragment}` is on a leaf, and has no version for MIR"),
                format!(
                    "give `{fragment}` a `GISelLeafPredicateCode`, in which `Reg` is the register"
                ),
            ),
            Cause::Type(None) => {
                say(format!("`{it}` has no single type"), "give it one with a cast")
            }
            Cause::Type(Some(ty)) if ty.name() == "iPTR" => say(
                format!(
                    "`{it}` has the type `iPTR`, where the generic instruction does not ask for a pointer"
                ),
                "give it a sized type with a cast, such as `(i64 …)`",
            ),
            Cause::Type(Some(ty)) => say(
                format!("`{it}` has the type `{ty}`, for which there is no low-level type"),
                "only integers, floats and vectors of them can be imported; select this in C++",
            ),
            Cause::Condition => say(
                format!("`{it}` is not a condition of `G_ICMP` or `G_FCMP`"),
                "write one pattern for each condition; for floats, say ordered or unordered, as in `SETOLT`",
            ),
            Cause::InnerResults => say(
                format!("`{it}` is an operand, and has {} results", part.results()),
                "only the root of a source may have several; select this in C++",
            ),
            Cause::Leaf => say(
                format!("`{}` says too little about an operand", part.brief()),
                "write a register class or a type before the name, as in `GPR:$x` or `i32:$x`",
            ),
            Cause::SharedPart => say(
                format!("`{}` is an output of two different `ComplexPattern`s", part.brief()),
                "give each output a name of its own",
            ),
            Cause::SetsRegister(register) => (
                format!("it sets the physical register `{register}`"),
                format!("leave `{register}` out of the `set`, and list it only in `Defs`"),
            ),
            Cause::NoResultInstruction => say(
                "its result is neither an instruction nor a register class".into(),
                "to pass an operand on unchanged, name its class in the result, as in `GPR:$x`",
            ),
            Cause::TooFewResults => say(
                format!("the source has more results than `{it}` writes"),
                "if the value is never wanted, match it through a fragment with `let HasNoUse = true`",
            ),
            Cause::OperandCount => say(
                format!("`{it}` is not given exactly one argument for each of its `ins`"),
                "an operand with several parts must be filled by one named `ComplexPattern`, \
                 and `variable_ops` cannot be filled",
            ),
            Cause::ResultLeaf => say(
                format!("`{}` cannot be an operand of a result", part.brief()),
                "write it as the source does: as a register class, a type, `imm`, `timm`, `fpimm` or `bb`",
            ),
            Cause::NoOutput => say(
                format!("`{it}` is an operand in the result, but has no `outs`"),
                "an inner instruction must write a virtual register",
            ),
            Cause::NoClass if part.is_leaf() => say(
                format!("the register class of `{}` is not known", part.brief()),
                "name the class in the result, as in `GPR:$x`",
            ),
            Cause::NoClass => say(
                format!("the register class of the result of `{it}` is not known"),
                "wrap it in `(COPY_TO_REGCLASS …, GPR)`, with the class that it should have",
            ),
            Cause::ComputedIndex => say(
                format!("the subregister index `{it}` is not a `SubRegIndex`"),
                "write one pattern for each index",
            ),
            Cause::PartialIndex(class) => say(
                format!("only some registers of `{class}` have the subregister `{it}`"),
                "first move the value to a class in which all have it, with `COPY_TO_REGCLASS`",
            ),
            Cause::WrongIndex(class) | Cause::Crash(class) => (
                format!("no register of `{class}` has the subregister `{it}`"),
                format!("use an index from the `SubRegIndices` of the registers of `{class}`"),
            ),
        }
    }

    fn no_instruction(&self, it: &str) -> (String, String) {
        match self.part.kind() {
            Kind::Operator(_) => (
                format!("no generic instruction stands for `{it}`"),
                format!(
                    "if one means the same, add `def : GINodeEquiv<G_…, {it}>;`; \
                     otherwise write a pattern on nodes that have one, or select it in C++"
                ),
            ),
            _ => (
                format!("its root is `{it}`, which is no node"),
                "a rule starts from one generic instruction: write a node at the root".to_owned(),
            ),
        }
    }
}

fn predicate(fragment: Record<'_>, part: Node<'_>) -> (String, String) {
    let is_constant = part.record().is_some_and(|record| record.name() == "imm");
    let reason = if fragment.has_code("PredicateCode") {
        format!("the test of `{fragment}` is C++ on a DAG node")
    } else {
        format!("the fields of `{fragment}` ask for a test that has no version for MIR")
    };
    let help = if is_constant {
        format!("make `{fragment}` an `ImmLeaf`, whose C++ serves both selectors")
    } else {
        format!("give `{fragment}` a `GISelPredicateCode` too, in which `MI` is the instruction")
    };
    (reason, help)
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
