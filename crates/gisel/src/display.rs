//! Shows a rule as MIR: what it matches, an arrow, and what it builds. What MIR has no words for
//! follows a `;`.

use std::fmt;

use isel_dag::Ordering;
use isel_patterns::Kind;
use isel_tablegen::Record;

use crate::rule::{
    Access, BuildAction, InstructionMatcher, InstructionPredicate, OperandMatcher,
    OperandPredicate, OperandRenderer, Output, Rule,
};

impl fmt::Display for Rule<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (matched, built) = self.lines();
        matched.iter().try_for_each(|line| writeln!(f, "    {line}"))?;
        for (index, line) in built.iter().enumerate() {
            writeln!(f, "{} {line}", if index == 0 { " =>" } else { "   " })?;
        }
        Ok(())
    }
}

impl Rule<'_> {
    /// The instructions that it matches, and those that it builds, operands before their users.
    pub fn lines(&self) -> (Vec<String>, Vec<String>) {
        let mut writer = Writer { lines: Vec::new(), registers: self.root.results };
        writer.insn_matcher(&self.root, None);
        let matched = std::mem::take(&mut writer.lines);
        writer.build(&self.build);
        (matched, writer.lines)
    }
}

struct Writer {
    lines: Vec<String>,
    /// How many registers have been numbered. The root's results are the first.
    registers: usize,
}

impl Writer {
    fn fresh(&mut self) -> String {
        self.registers += 1;
        format!("%{}", self.registers - 1)
    }

    fn line(&mut self, results: &[String], opcode: &str, inputs: &[String], after: &str) {
        let results = if results.is_empty() { String::new() } else { results.join(", ") + " = " };
        let start = format!("{results}{opcode} {}", inputs.join(", "));
        self.lines.push(format!("{}{after}", start.trim_end()));
    }

    /// `name` is what its user calls its result.
    fn insn_matcher(&mut self, insn_matcher: &InstructionMatcher<'_>, name: Option<&str>) {
        let (results, inputs) = insn_matcher.op_matchers.split_at(insn_matcher.results);
        let mut remarks = Vec::new();
        let results = results.iter().enumerate().map(|(index, op_matcher)| {
            name.map_or(format!("%{index}"), str::to_owned) + &annotation(op_matcher)
        });
        let results: Vec<_> = results.collect();
        let mut inputs: Vec<_> =
            inputs.iter().map(|op_matcher| self.op_matcher(op_matcher, &mut remarks)).collect();
        let mut accesses = Vec::new();
        for test in &insn_matcher.tests {
            match test {
                InstructionPredicate::Access(access) => accesses.push(access.to_string()),
                InstructionPredicate::Immediate(fragment) => remarks.push(fragment.to_string()),
                InstructionPredicate::Code(predicate) => {
                    remarks.push(predicate.fragment().to_string())
                }
                InstructionPredicate::Uses(0) => remarks.push("no use".into()),
                InstructionPredicate::Uses(_) => remarks.push("one use".into()),
                InstructionPredicate::Splat(value) => inputs.push(format!("{value}, {value}, …")),
            }
        }
        let mut after = String::new();
        after.extend((!accesses.is_empty()).then(|| format!(" :: ({})", accesses.join(", "))));
        after.extend((!remarks.is_empty()).then(|| format!("  ; if {}", remarks.join(", "))));
        self.line(&results, insn_matcher.opcode, &inputs, &after);
    }

    fn op_matcher(&mut self, op_matcher: &OperandMatcher<'_>, remarks: &mut Vec<String>) -> String {
        let is_immediate =
            op_matcher.tests.iter().any(|test| matches!(test, OperandPredicate::Immediate));
        let named = op_matcher
            .name
            .as_ref()
            .map(|name| if is_immediate { format!("<{name}>") } else { format!("%{name}") });
        if let Some(below) = op_matcher.below() {
            let name = named.unwrap_or_else(|| self.fresh());
            self.insn_matcher(below, Some(&name));
            return name;
        }
        let name = match (named, op_matcher.part.kind(), op_matcher.tests.last()) {
            (_, _, Some(OperandPredicate::Literal(value))) => return value.to_string(),
            (_, _, Some(OperandPredicate::Comparison(text))) => return text.clone(),
            (_, _, Some(OperandPredicate::Intrinsic(name))) => {
                return format!("intrinsic(@{name})");
            }
            (_, _, None) if !op_matcher.part.is_leaf() => {
                return format!("<{}>", op_matcher.part.name().unwrap_or("value"));
            }
            (Some(name), ..) => name,
            (None, Kind::Register(register), _) => format!("%{register}"),
            (None, ..) => self.fresh(),
        };
        for test in &op_matcher.tests {
            match test {
                OperandPredicate::ImmediateCode(it) | OperandPredicate::LeafCode(it) => {
                    remarks.push(format!("{it}({name})"))
                }
                OperandPredicate::Complex(matcher) => {
                    remarks.push(format!("{}({name})", callee(*matcher)))
                }
                OperandPredicate::Constant(value) => {
                    let result = [name.clone() + &annotation(op_matcher)];
                    self.line(&result, "G_CONSTANT", &[value.to_string()], "");
                    return name;
                }
                _ => {}
            }
        }
        name + &annotation(op_matcher)
    }

    /// Gives the name of its first result.
    fn build(&mut self, build: &BuildAction<'_>) -> String {
        let inputs: Vec<_> =
            build.inputs.iter().map(|op_renderer| self.op_renderer(op_renderer)).collect();
        let results = build.outputs.iter().map(|output| match output {
            Output::Matched(index) => format!("%{index}"),
            Output::Temporary => self.fresh(),
            Output::Unused => format!("dead {}", self.fresh()),
            Output::Fixed(register) => format!("dead ${}", physical_name(*register)),
        });
        let results: Vec<_> = results.collect();
        self.line(&results, build.instruction.name(), &inputs, "");
        results.into_iter().next().unwrap_or_default()
    }

    fn op_renderer(&mut self, op_renderer: &OperandRenderer<'_>) -> String {
        match op_renderer {
            OperandRenderer::Operand(name) => format!("%{name}"),
            OperandRenderer::OperandOrZero(name, zero) => {
                format!("%{name} or ${}", physical_name(*zero))
            }
            OperandRenderer::Value(name) | OperandRenderer::Immediate(name) => format!("<{name}>"),
            OperandRenderer::Complex(name, None) => format!("%{name}[..]"),
            OperandRenderer::Complex(name, Some(part)) => format!("%{name}[{part}]"),
            OperandRenderer::Rendered { renderer, name, .. } => {
                format!("{}(<{name}>)", callee(*renderer))
            }
            OperandRenderer::Integer(value) => value.to_string(),
            OperandRenderer::Register(register) => format!("${}", physical_name(*register)),
            OperandRenderer::SubRegIndex(index) => format!("%subreg.{index}"),
            OperandRenderer::Part(whole, index) => format!("{}.{index}", self.op_renderer(whole)),
            OperandRenderer::Built(build) => self.build(build),
        }
    }
}

/// The `:gpr(s32)` after a register. The class stands for its bank.
fn annotation(op_matcher: &OperandMatcher<'_>) -> String {
    let (mut class_or_bank, mut ty) = ("_".to_owned(), None);
    for test in &op_matcher.tests {
        match test {
            OperandPredicate::Bank(class) => class_or_bank = class.name().to_lowercase(),
            OperandPredicate::Type(wanted) => ty = Some(wanted.to_string()),
            OperandPredicate::Pointer(_) => ty = Some("p*".to_owned()),
            _ => {}
        }
    }
    ty.map_or(String::new(), |ty| format!(":{class_or_bank}({ty})"))
}

/// The C++ function of a matcher or a renderer, with any template arguments: `selectShiftMask<32>`.
/// [`isel_hooks::function_of`] gives the bare name that `--assume` takes.
pub(crate) fn callee(record: Record<'_>) -> &str {
    record.string("MatcherFn").or(record.string("RendererFn")).unwrap_or(record.name())
}

pub(crate) fn physical_name(register: Record<'_>) -> String {
    if register.name() == "zero_reg" { "noreg".into() } else { register.name().to_lowercase() }
}

impl fmt::Display for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |ordering: &Ordering| match ordering {
            Ordering::AcquireRelease => "acq_rel".to_owned(),
            Ordering::SequentiallyConsistent => "seq_cst".to_owned(),
            other => format!("{other:?}").to_lowercase(),
        };
        match self {
            Access::Ordered(None) => write!(f, "not atomic"),
            Access::AtLeast(Ordering::Unordered) => write!(f, "atomic"),
            Access::Ordered(Some(ordering)) => write!(f, "{}", word(ordering)),
            Access::AtLeast(ordering) => write!(f, "at least {}", word(ordering)),
            Access::WeakerThan(ordering) => write!(f, "weaker than {}", word(ordering)),
            Access::Bytes(bytes) => write!(f, "{} bits wide", bytes * 8),
            Access::Full => write!(f, "as wide as the register"),
            Access::Narrow => write!(f, "narrower than the register"),
            Access::Aligned(bytes) => write!(f, "aligned to {bytes}"),
            Access::AddressSpaces(spaces) => {
                let spaces: Vec<_> = spaces.iter().map(i64::to_string).collect();
                write!(f, "in address space {}", spaces.join(" or "))
            }
        }
    }
}
