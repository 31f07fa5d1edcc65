//! Runs a backend's C++ on chosen constants, and remembers the answers.

use std::cell::RefCell;
use std::rc::Rc;

use isel_dag::{Dag, Isd, NewNode, Type, Value};
use isel_hooks::{Answer, Hooks, Site, Unknown};
use isel_matcher::has_code;
use isel_meaning::samples;
use isel_patterns::{HwMode, Node, Pattern};
use isel_tablegen::Record;
use rustc_hash::FxHashMap;

use crate::modes;

/// Makes the hooks for a subtarget that is in a mode; `None` is the default mode. It is called at
/// most once for each, and only if some C++ has to run.
pub type HooksByMode<'a> = Box<dyn Fn(Option<&HwMode<'_>>) -> Box<dyn Hooks + 'a> + 'a>;

/// A constant as its width and its signed value.
pub(crate) type Constant = (u32, i128);

/// The constants that some predicates accept, or what kept them from running.
pub(crate) type Pool = Result<Rc<[i128]>, Unknown>;

/// The C++ of a backend, in each of its modes.
pub(crate) struct Probes<'a> {
    make: HooksByMode<'a>,
    made: RefCell<FxHashMap<Option<Record<'a>>, Rc<Probe<'a>>>>,
}

impl<'a> Probes<'a> {
    pub fn new(make: HooksByMode<'a>) -> Self {
        Self { make, made: RefCell::default() }
    }

    /// The C++ as it runs in the mode of `pattern`.
    pub fn of(&self, pattern: Pattern<'a>) -> Rc<Probe<'a>> {
        let mode = modes::of(pattern);
        let mut made = self.made.borrow_mut();
        let probe = made.entry(mode.map(|mode| mode.record)).or_insert_with(|| {
            let hooks = (self.make)(mode);
            let (outputs, pools, samples) = Default::default();
            Rc::new(Probe { hooks, outputs, pools, samples })
        });
        Rc::clone(probe)
    }
}

/// What a predicate, a transform or a `ComplexPattern` gives for a constant. `None` is a refusal.
type Outputs = Result<Option<Rc<[Constant]>>, Unknown>;

/// The C++ of a backend, in one mode.
pub(crate) struct Probe<'a> {
    pub hooks: Box<dyn Hooks + 'a>,
    outputs: RefCell<FxHashMap<(Record<'a>, Constant), Outputs>>,
    pools: RefCell<FxHashMap<(Vec<Record<'a>>, u32), Pool>>,
    samples: RefCell<FxHashMap<u32, Samples>>,
}

/// The constants of one width that every predicate is tried on, each in a DAG that all can share.
struct Samples {
    values: Vec<i128>,
    dags: FxHashMap<i128, (Dag, Site)>,
}

impl Samples {
    fn new(width: u32) -> Self {
        let values = samples::common(width);
        Self { dags: values.iter().map(|&value| (value, dag_of((width, value)))).collect(), values }
    }
}

/// The numbers in a fragment's C++. No sample would hit upon the one in `Imm == 123456`.
fn literals(fragment: Record<'_>) -> impl Iterator<Item = i128> {
    let texts = ["ImmediateCode", "PredicateCode"].map(|field| fragment.string(field));
    let words = texts.into_iter().flatten().flat_map(|it| it.split(|c: char| !c.is_alphanumeric()));
    words.filter_map(|word| {
        let digits = word.trim_end_matches(['u', 'U', 'l', 'L']);
        let number =
            digits.strip_prefix("0x").map_or(digits.parse(), |it| u64::from_str_radix(it, 16));
        number.ok().map(i128::from)
    })
}

/// A DAG that holds one constant and a user of it.
fn dag_of((width, value): Constant) -> (Dag, Site) {
    let mut dag = Dag::new("");
    let value = dag.add(NewNode::constant(value, Type::integer(width))).into();
    let user = use_whole(&mut dag, value).node;
    (dag, Site::new(user, Some(user), value))
}

impl<'a> Probe<'a> {
    /// Whether each of `fragments` accepts a constant.
    pub fn accepts(&self, fragments: &[Record<'a>], constant: Constant) -> Result<bool, Unknown> {
        for &fragment in fragments {
            let outputs = self.ask(fragment, constant, |dag, value, _| {
                Ok(decided(self.hooks.predicate(fragment, dag, value, &[]))?.map(|()| vec![]))
            });
            if outputs?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// What an `SDNodeXForm` makes of a constant.
    pub fn transform(&self, xform: Record<'a>, constant: Constant) -> Result<Constant, Unknown> {
        let made = self.ask(xform, constant, |dag, value, _| {
            Ok(Some(vec![self.hooks.transform(xform, dag, value)?]))
        });
        Ok(made?.expect("a transform refuses nothing")[0])
    }

    /// Constants of `width` bits that each of `fragments` accepts, the nearest to zero first.
    pub fn pool(&self, fragments: &[Record<'a>], width: u32) -> Pool {
        let find = || {
            let mut all = self.samples.borrow_mut();
            let common = all.entry(width).or_insert_with(|| Samples::new(width));
            let written = fragments.iter().flat_map(|&fragment| literals(fragment));
            let written = written.flat_map(|it| [it, -it]).map(|it| samples::wrap(it, width));
            let mut values: Vec<_> = common.values.iter().copied().chain(written).collect();
            values.sort();
            values.dedup();
            samples::accepted(&values, |value| {
                let Some((dag, site)) = common.dags.get(&value) else {
                    return self.accepts(fragments, (width, value));
                };
                for &fragment in fragments {
                    if decided(self.hooks.predicate(fragment, dag, site.value, &[]))?.is_none() {
                        return Ok(false);
                    }
                }
                Ok(true)
            })
        };
        let mut pools = self.pools.borrow_mut();
        pools.entry((fragments.to_vec(), width)).or_insert_with(|| find().map(Rc::from)).clone()
    }

    fn ask(
        &self,
        record: Record<'a>,
        constant: Constant,
        run: impl FnOnce(&mut Dag, Value, Site) -> Result<Option<Vec<Value>>, Unknown>,
    ) -> Outputs {
        let answer = || {
            let (mut dag, site) = dag_of(constant);
            let Some(values) = run(&mut dag, site.value, site)? else { return Ok(None) };
            let read =
                |&value: &Value| Some((dag.type_of(value).bits()?, dag[value.node].integer()?));
            let constants = values.iter().map(read).collect::<Option<_>>();
            let why = "it gives something other than an integer";
            constants.map(Some).ok_or_else(|| Unknown::new(record.name(), why, record.span()))
        };
        self.outputs.borrow_mut().entry((record, constant)).or_insert_with(answer).clone()
    }
}

/// Gives `value` one user, which needs all of its bits. Some predicates look at the users.
pub(crate) fn use_whole(dag: &mut Dag, value: Value) -> Value {
    let register = NewNode::register(isel_dag::Register::Virtual(0), dag.type_of(value));
    let operands = [dag.entry_token().into(), dag.add(register).into(), value];
    let user = dag.add(NewNode::new(Isd::CopyToReg, &[Type::CHAIN], &operands));
    dag.set_root(user.into());
    user.into()
}

/// `None` for a no.
pub(crate) fn decided<T>(answer: Answer<T>) -> Result<Option<T>, Unknown> {
    match answer {
        Answer::Yes(outputs) => Ok(Some(outputs)),
        Answer::No(_) => Ok(None),
        Answer::Unknown(unknown) => Err(unknown),
    }
}

/// Whether it is `imm` or `timm`, perhaps with predicates.
pub(crate) fn is_immediate(node: Node<'_>) -> bool {
    matches!(node.generic(), Some(Isd::Constant | Isd::TargetConstant))
}

/// The width of a node's first result, if that is a scalar integer.
pub(crate) fn integer_width(node: Node<'_>) -> Option<u32> {
    let ty = node.ty(0).filter(|ty| ty.is_integer && ty.lanes == 0)?;
    (1..=128).contains(&ty.bits).then_some(ty.bits)
}

/// The fragments whose C++ tests a node.
pub(crate) fn guards<'a>(node: Node<'a>) -> Vec<Record<'a>> {
    node.predicates().map(|test| test.fragment()).filter(|&fragment| has_code(fragment)).collect()
}
