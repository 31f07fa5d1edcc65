//! The claim that some code may stand for some other: it gives every bit that the other defines,
//! and does to memory, registers and control just what the other does.

use isel_term::{Format, Run, Term, Terms};

use crate::behaviour::{Action, Behaviour, Effect, Origin};
use crate::machine::Machine;
use crate::nodes::Floats;
use crate::value::{Lane, Value};

/// One respect in which the two sides may differ.
#[derive(Clone, Debug)]
pub enum Aspect {
    /// The result gives an instruction a constant that it cannot hold: this entry of its log.
    Range(usize),
    /// A value, and where it goes: "" for a lone result, or ` as result 1`, or ` in X10`.
    Value(String, [Value; 2]),
    /// What memory holds afterwards.
    Stores,
    /// The result reads bytes that the source does not.
    Loads,
    /// Whether it branches, and where to.
    Branch,
    /// The nodes with no meaning, such as calls, that it runs.
    Events,
    /// An instruction of the result sets this register, and its record does not say so.
    Clobber(String, String),
    /// The result uses an undefined value as an address or a condition.
    UndefinedBehaviour,
}

/// A claim, as formulas of one bit in its inputs.
pub struct Claim {
    /// What is to be done.
    pub source: Behaviour,
    /// What is said to do it.
    pub result: Behaviour,
    /// The claim is about this input: its predicates hold, and the source is defined.
    pub applies: Term,
    /// The meanings say enough to compare the two sides.
    pub is_covered: Term,
    /// A guess was made on the way.
    pub is_doubted: Term,
    /// A sibling pattern gave one of the meanings.
    pub uses_sibling: Term,
    /// It applies, and the two sides differ.
    pub is_wrong: Term,
    aspects: Vec<(Term, Aspect)>,
    pointer: isel_dag::Type,
}

/// Gathers where the sides differ, and where the result leaves open what the source defines.
struct Comparison<'c> {
    t: &'c Terms,
    is_loose: Term,
    aspects: Vec<(Term, Aspect)>,
    unsettled: Vec<Term>,
}

/// Whether `size` bytes at `start` take in the one that is `offset` past `base`.
fn reaches(t: &Terms, (start, size): (Term, u32), base: Term, offset: u32) -> Term {
    let distance = t.add(t.sub(base, start), t.like(base, offset.into()));
    t.ult(distance, t.like(base, size.into()))
}

impl Comparison<'_> {
    fn lane(&mut self, wanted: Lane, given: Lane, format: Option<Format>) -> Term {
        let t = self.t;
        let counts = t.not(t.or(wanted.undefined, t.sext(wanted.poison, wanted.bits.width)));
        let open = t.or(given.undefined, t.sext(given.poison, given.bits.width));
        let mut differs =
            t.is_nonzero(t.and(t.and_not(t.xor(wanted.bits, given.bits), open), counts));
        if let Some(f) = format.map(|format| Floats { t, format }) {
            // LLVM promises nothing of which NaN comes out.
            differs = t.and_not(differs, t.and(f.is_nan(wanted.bits), f.is_nan(given.bits)));
        }
        let is_open = t.is_nonzero(t.and(open, counts));
        self.unsettled.push(t.and(self.is_loose, is_open));
        t.or(differs, t.and_not(is_open, self.is_loose))
    }

    fn lanes(&mut self, wanted: &[Lane], given: &[Lane], format: Option<Format>) -> Term {
        let t = self.t;
        t.any(wanted.iter().zip(given).map(|(&wanted, &given)| self.lane(wanted, given, format)))
    }

    fn value(&mut self, place: String, wanted: &Value, given: Option<&Value>) {
        let nothing = || Value::undefined(self.t, wanted.ty);
        let given = given.map_or_else(nothing, |given| given.reinterpret(self.t, wanted.ty));
        let differs = self.lanes(&wanted.lanes, &given.lanes, Format::of(wanted.ty));
        self.aspects.push((differs, Aspect::Value(place, [wanted.clone(), given])));
    }

    fn stores(&mut self, source: &Behaviour, result: &Behaviour) {
        let t = self.t;
        let [wanted, given] = [source, result].map(|side| {
            let stores = side.effects.iter().filter_map(|effect| match &effect.action {
                Action::Store { address, value, bytes } => {
                    Some((effect.when, *address, value, bytes))
                }
                _ => None,
            });
            stores.collect::<Vec<_>>()
        });
        let differs = match (&wanted[..], &given[..]) {
            // The usual case needs no look at what overlaps what.
            ([(when, to, value, bytes)], [(then, at, other, others)])
                if bytes.len() == others.len() =>
            {
                let contents = match value.ty == other.ty {
                    true => self.lanes(&value.lanes, &other.lanes, Format::of(value.ty)),
                    false => self.lanes(bytes, others, None),
                };
                t.or(t.ne(*when, *then), t.and(*when, t.or(t.ne(*to, *at), contents)))
            }
            _ => {
                let places = wanted.iter().chain(&given).flat_map(|&(when, address, _, bytes)| {
                    (0..bytes.len() as u32).map(move |offset| (when, address, offset))
                });
                t.any(places.map(|(when, base, offset)| {
                    let [before, after] = [source, result].map(|it| it.byte(t, base, offset));
                    // To put back what was there is no less a store: the memory may be read-only.
                    let is_stored = t.any(wanted.iter().map(|&(when, start, _, bytes)| {
                        t.and(when, reaches(t, (start, bytes.len() as u32), base, offset))
                    }));
                    t.and(when, t.or(self.lane(before, after, None), t.not(is_stored)))
                }))
            }
        };
        self.aspects.push((differs, Aspect::Stores));
    }

    fn loads(&mut self, source: &Behaviour, result: &Behaviour) {
        let t = self.t;
        let is_touched = |base: Term, offset: u32| {
            t.any(source.effects.iter().filter_map(|effect| {
                let (start, size) = match &effect.action {
                    Action::Load { address, bytes } => (*address, *bytes),
                    Action::Store { address, bytes, .. } => (*address, bytes.len() as u32),
                    _ => return None,
                };
                Some(t.and(effect.when, reaches(t, (start, size), base, offset)))
            }))
        };
        let strays = result.effects.iter().filter_map(|effect| {
            let Action::Load { address, bytes } = effect.action else { return None };
            Some(
                t.and_not(effect.when, t.all((0..bytes).map(|offset| is_touched(address, offset)))),
            )
        });
        self.aspects.push((t.any(strays), Aspect::Loads));
    }

    /// A block is known by what it hands on. A pattern is known by the registers that it sets.
    fn registers(&mut self, source: &Behaviour, result: &Behaviour, is_block: bool) {
        let t = self.t;
        let mut given: Vec<_> = result.effects.iter().map(|effect| &effect.action).collect();
        for effect in &source.effects {
            match &effect.action {
                Action::Output { register, value } => {
                    let is_it = |it: &&Action| matches!(it, Action::Output { register: to, .. } if to == register);
                    let found = given.iter().position(is_it).map(|index| given.remove(index));
                    let other = if let Some(Action::Output { value, .. }) = found {
                        Some(value)
                    } else {
                        None
                    };
                    self.value(format!(" in {register}"), value, other);
                }
                Action::Write { register, value } if !is_block => {
                    let end = |side: &Behaviour| {
                        side.register(t, register, Value::undefined(t, value.ty))
                    };
                    self.value(format!(" in {register}"), &end(source), Some(&end(result)));
                }
                _ => {}
            }
        }
    }
}

impl Claim {
    /// The claim that `result` may stand for `source` wherever `assumed` holds. With
    /// `may_read_more`, the result may load bytes around those that the source does.
    pub fn new(
        t: &Terms,
        machine: &Machine,
        [source, result]: [Behaviour; 2],
        assumed: Term,
        may_read_more: bool,
    ) -> Self {
        let either =
            |wanted: fn(&Action) -> bool| t.or(source.does(t, wanted), result.does(t, wanted));
        let is_loose = result.does(t, |it| matches!(it, Action::Loose));
        let mut found = Comparison { t, is_loose, aspects: vec![], unsettled: vec![] };
        let is_undefined = |it: &Action| matches!(it, Action::UndefinedBehaviour);
        found
            .aspects
            .push((t.and_not(result.does(t, is_undefined), is_loose), Aspect::UndefinedBehaviour));
        found.unsettled.push(t.and(result.does(t, is_undefined), is_loose));
        for (index, wanted) in source.values.iter().enumerate() {
            let place =
                if source.values.len() > 1 { format!(" as result {index}") } else { String::new() };
            found.value(place, wanted, result.values.get(index));
        }
        let is_block = source.effects.iter().any(|it| matches!(it.action, Action::Output { .. }));
        found.registers(&source, &result, is_block);
        found.stores(&source, &result);
        let [(taken, target), (leaves, to)] =
            [&source, &result].map(|side| side.exit(t, machine.pointer));
        found.aspects.push((t.or(t.ne(taken, leaves), t.ne(target, to)), Aspect::Branch));
        found.aspects.push((t.ne(source.events(t), result.events(t)), Aspect::Events));
        for effect in &result.effects {
            if let Action::Clobber { instruction, register } = &effect.action {
                found
                    .aspects
                    .push((effect.when, Aspect::Clobber(instruction.clone(), register.clone())));
            }
        }
        if !may_read_more {
            found.loads(&source, &result);
        }

        // An input on which the source defines nothing would agree with any result at all.
        let lanes = source.values.iter().flat_map(|value| &value.lanes);
        let defines = lanes.map(|lane| t.not(t.or(lane.poison, t.is(lane.undefined, -1))));
        let matters = t.or(t.truth(source.values.is_empty()), t.any(defines));
        let applies = t.and(assumed, t.and_not(matters, source.does(t, is_undefined)));
        let is_known = t.not(either(|it| matches!(it, Action::Uncovered { .. })));
        let ranges = result.effects.iter().enumerate().filter_map(|(index, effect)| {
            matches!(effect.action, Action::OutOfRange { .. })
                .then_some((effect.when, Aspect::Range(index)))
        });
        let differences =
            found.aspects.into_iter().map(|(when, aspect)| (t.and(is_known, when), aspect));
        let aspects: Vec<_> = ranges.chain(differences).collect();
        Self {
            applies,
            is_covered: t.and_not(is_known, t.any(found.unsettled)),
            is_doubted: either(|it| matches!(it, Action::Doubt(_) | Action::Unasked(_))),
            uses_sibling: either(|it| {
                matches!(it, Action::Meaning { origin: Origin::Sibling, .. })
            }),
            is_wrong: t.and(applies, t.any(aspects.iter().map(|aspect| aspect.0))),
            aspects,
            pointer: machine.pointer,
            source,
            result,
        }
    }

    /// The first respect in which the sides differ on an input.
    pub fn difference(&self, run: &Run<'_>) -> Option<&Aspect> {
        self.aspects.iter().find(|(when, _)| run.holds(*when)).map(|(_, aspect)| aspect)
    }

    /// What happens on an input, the source's first.
    pub fn actions<'c>(&'c self, run: &'c Run<'_>) -> impl Iterator<Item = &'c Action> {
        let all = self.source.effects.iter().chain(&self.result.effects);
        all.filter(|effect| run.holds(effect.when)).map(|effect| &effect.action)
    }

    /// What the source and the result each do in one respect, as in "stores 0x01 (1) at 0x10".
    pub fn describe(&self, t: &Terms, aspect: &Aspect, run: &Run<'_>) -> [String; 2] {
        let hex = |address: Term| format!("{:#x}", run.value(address));
        let side = |index: usize, side: &Behaviour| {
            let list = |none: &str, words: &dyn Fn(&Action) -> Option<String>| {
                let words = |it: &Effect| words(&it.action).filter(|_| run.holds(it.when));
                let all: Vec<_> = side.effects.iter().filter_map(words).collect();
                if all.is_empty() { none.to_owned() } else { all.join(", then ") }
            };
            match aspect {
                Aspect::Value(place, values) => format!("gives {}{place}", values[index].show(run))
                    .replace("gives undefined", "gives an undefined value"),
                Aspect::Range(at) => match &self.result.effects[*at].action {
                    Action::OutOfRange { instruction, value, .. } if index == 1 => {
                        format!(
                            "gives `{instruction}` the constant {}, which it cannot hold",
                            value.show(run)
                        )
                    }
                    _ => "is defined".into(),
                },
                Aspect::Stores => list("stores nothing", &|action| match action {
                    Action::Store { address, value, .. } => {
                        Some(format!("stores {} at {}", value.show(run), hex(*address)))
                    }
                    _ => None,
                }),
                Aspect::Loads => list("reads nothing", &|action| match *action {
                    Action::Load { address, bytes } => Some(format!(
                        "reads {} at {}",
                        isel_source::plural(bytes as usize, "byte"),
                        hex(address)
                    )),
                    _ => None,
                }),
                Aspect::Events => list("does nothing else", &|action| match action {
                    Action::Event { name, operands } => {
                        let operands: Vec<_> = operands.iter().map(|&it| hex(it)).collect();
                        Some(format!("runs {}({})", name.split(' ').next()?, operands.join(", ")))
                    }
                    _ => None,
                }),
                Aspect::Branch => match side.exit(t, self.pointer) {
                    (taken, target) if run.holds(taken) => format!("branches to {}", hex(target)),
                    _ => "does not branch".into(),
                },
                Aspect::Clobber(_, register) if index == 0 => format!("leaves {register} alone"),
                Aspect::Clobber(instruction, register) => {
                    format!("sets {register}, which is not among the `Defs` of `{instruction}`")
                }
                Aspect::UndefinedBehaviour if index == 0 => "is defined".into(),
                Aspect::UndefinedBehaviour => {
                    "uses an undefined value as an address or a condition".into()
                }
            }
        };
        [side(0, &self.source), side(1, &self.result)]
    }
}
