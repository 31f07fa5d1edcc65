//! Shows a rule as MIR: what it matches, an arrow, and what it builds. What MIR has no words for
//! follows a `;`.

use std::fmt;

use isel_dag::Ordering;
use isel_patterns::Kind;
use isel_tablegen::Record;

use crate::rule::{Access, Build, Output, Piece, Rule, Shape, Slot, SlotTest, Test};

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
        writer.shape(&self.root, None);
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
    fn shape(&mut self, shape: &Shape<'_>, name: Option<&str>) {
        let (results, inputs) = shape.slots.split_at(shape.results);
        let mut remarks = Vec::new();
        let results = results.iter().enumerate().map(|(index, slot)| {
            name.map_or(format!("%{index}"), str::to_owned) + &annotation(slot)
        });
        let results: Vec<_> = results.collect();
        let mut inputs: Vec<_> = inputs.iter().map(|slot| self.slot(slot, &mut remarks)).collect();
        let mut accesses = Vec::new();
        for test in &shape.tests {
            match test {
                Test::Access(access) => accesses.push(access.to_string()),
                Test::Immediate(fragment) => remarks.push(fragment.to_string()),
                Test::Code(predicate) => remarks.push(predicate.fragment().to_string()),
                Test::Uses(0) => remarks.push("no use".into()),
                Test::Uses(_) => remarks.push("one use".into()),
                Test::Splat(value) => inputs.push(format!("{value}, {value}, …")),
            }
        }
        let mut after = String::new();
        after.extend((!accesses.is_empty()).then(|| format!(" :: ({})", accesses.join(", "))));
        after.extend((!remarks.is_empty()).then(|| format!("  ; if {}", remarks.join(", "))));
        self.line(&results, shape.opcode, &inputs, &after);
    }

    fn slot(&mut self, slot: &Slot<'_>, remarks: &mut Vec<String>) -> String {
        let is_immediate = slot.tests.iter().any(|test| matches!(test, SlotTest::Immediate));
        let named = slot
            .name
            .as_ref()
            .map(|name| if is_immediate { format!("<{name}>") } else { format!("%{name}") });
        if let Some(below) = slot.below() {
            let name = named.unwrap_or_else(|| self.fresh());
            self.shape(below, Some(&name));
            return name;
        }
        let name = match (named, slot.part.kind(), slot.tests.last()) {
            (_, _, Some(SlotTest::Literal(value))) => return value.to_string(),
            (_, _, Some(SlotTest::Comparison(text))) => return text.clone(),
            (_, _, Some(SlotTest::Intrinsic(name))) => return format!("intrinsic(@{name})"),
            (_, _, None) if !slot.part.is_leaf() => {
                return format!("<{}>", slot.part.name().unwrap_or("value"));
            }
            (Some(name), ..) => name,
            (None, Kind::Register(register), _) => format!("%{register}"),
            (None, ..) => self.fresh(),
        };
        for test in &slot.tests {
            match test {
                SlotTest::ImmediateCode(it) | SlotTest::LeafCode(it) => {
                    remarks.push(format!("{it}({name})"))
                }
                SlotTest::Complex(matcher) => {
                    remarks.push(format!("{}({name})", function(*matcher)))
                }
                SlotTest::Constant(value) => {
                    let result = [name.clone() + &annotation(slot)];
                    self.line(&result, "G_CONSTANT", &[value.to_string()], "");
                    return name;
                }
                _ => {}
            }
        }
        name + &annotation(slot)
    }

    /// Gives the name of its first result.
    fn build(&mut self, build: &Build<'_>) -> String {
        let inputs: Vec<_> = build.inputs.iter().map(|piece| self.piece(piece)).collect();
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

    fn piece(&mut self, piece: &Piece<'_>) -> String {
        match piece {
            Piece::Operand(name) => format!("%{name}"),
            Piece::OperandOrZero(name, zero) => format!("%{name} or ${}", physical_name(*zero)),
            Piece::Value(name) | Piece::Immediate(name) => format!("<{name}>"),
            Piece::Complex(name, None) => format!("%{name}[..]"),
            Piece::Complex(name, Some(part)) => format!("%{name}[{part}]"),
            Piece::Rendered { renderer, name, .. } => format!("{}(<{name}>)", function(*renderer)),
            Piece::Integer(value) => value.to_string(),
            Piece::Register(register) => format!("${}", physical_name(*register)),
            Piece::SubRegIndex(index) => format!("%subreg.{index}"),
            Piece::Part(whole, index) => format!("{}.{index}", self.piece(whole)),
            Piece::Built(build) => self.build(build),
        }
    }
}

/// The `:gpr(s32)` after a register. The class stands for its bank.
fn annotation(slot: &Slot<'_>) -> String {
    let (mut home, mut ty) = ("_".to_owned(), None);
    for test in &slot.tests {
        match test {
            SlotTest::Bank(class) => home = class.name().to_lowercase(),
            SlotTest::Type(wanted) => ty = Some(wanted.to_string()),
            SlotTest::Pointer(_) => ty = Some("p*".to_owned()),
            _ => {}
        }
    }
    ty.map_or(String::new(), |ty| format!(":{home}({ty})"))
}

/// The C++ function of a matcher or a renderer.
pub(crate) fn function(record: Record<'_>) -> &str {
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
