//! The C++ of a predicate or a transform of an integer constant, as a formula in that constant.
//!
//! The interpreter runs it as always, but the constant is a variable, and whatever is computed from
//! it is a term. At a branch on such a term it is run once for each way. So
//!
//! ```text
//! if (Imm < 0) return isInt<5>(Imm);
//! return Subtarget->is64Bit();
//! ```
//!
//! has two paths, and for a 64-bit subtarget it is `Imm < 0 ? isInt<5>(Imm) : true`. If any path has
//! no formula, the whole has none. Where C++ defines no result, as for a shift by the width, the
//! formula's is a function of which nothing is known.

use isel_dag::{Dag, Isd, NewNode, Register, Type, Value};
use isel_tablegen::Record;
use isel_term::{Op, Term, Terms};
use rustc_hash::FxHashMap;

use crate::eval::program::Program;
use crate::eval::{Decisions, Evaluator, Graph};
use crate::integer::IntType;
use crate::limits;
use crate::snippets;
use crate::subtarget::SubtargetContext;
use crate::value::{Formulas, Kind, Outcome, Val, because};

/// The formula of `code`, in `terms`.
pub(crate) fn of(
    program: &Program<'_>,
    context: &SubtargetContext,
    code: Record<'_>,
    terms: &Terms,
    constant: Term,
) -> Outcome<Term> {
    let fields = ["XFormFunction", "ImmediateCode", "PredicateCode"];
    let field = fields.into_iter().find(|field| code.has_code(field));
    let field = field.ok_or_else(|| because("it has no C++"))?;
    if field != "XFormFunction"
        && let Some(holds) = program.assumed(code.name())
    {
        return Ok(terms.truth(holds));
    }
    // Paths are built in a store of their own, so that those that fail do not fill the caller's.
    let formulas = Formulas::default();
    let (dag, value) = dag_of(constant.width);
    let variable = formulas.variable("constant", constant.width);
    let mut paths = Paths {
        program,
        context,
        code,
        field,
        dag,
        value,
        formulas,
        variable,
        left: limits::FORMULA_PATHS,
    };

    // The nodes that a selector is unsure of are those of another DAG.
    let unsure = context.unsure.take();
    context.steps.set(limits::FORMULA_STEPS);
    let found = paths.after(vec![]);
    context.unsure.replace(unsure);

    let found = found?.ok_or_else(|| because("it has no defined result"))?;
    let mut copies = [(variable, constant)].into_iter().collect();
    let formula = copy(found, &paths.formulas, terms, code.name(), &mut copies);
    match paths.formulas.is_overfull() || terms.is_overfull() {
        true => Err(because("its formula is too large")),
        false => Ok(formula),
    }
}

/// A constant with one user. Its value is a placeholder, which the model refuses to read.
fn dag_of(width: u32) -> (Dag, Value) {
    let (mut dag, ty) = (Dag::new(""), Type::integer(width));
    let value = dag.add(NewNode::constant(0, ty)).into();
    let register = dag.add(NewNode::register(Register::Virtual(0), ty));
    let operands = [dag.entry_token().into(), register.into(), value];
    let user = dag.add(NewNode::new(Isd::CopyToReg, &[Type::CHAIN], &operands));
    dag.set_root(user.into());
    (dag, value)
}

struct Paths<'i, 'a> {
    program: &'i Program<'a>,
    context: &'i SubtargetContext,
    code: Record<'i>,
    field: &'static str,
    dag: Dag,
    value: Value,
    formulas: Formulas,
    variable: Term,
    /// How many more may be run.
    left: usize,
}

impl Paths<'_, '_> {
    /// The result of all the paths that start with `ways`; `None` if none has a defined one.
    fn after(&mut self, mut ways: Vec<(Term, bool)>) -> Outcome<Option<Term>> {
        let too_many = || because(format!("it has more than {} paths", limits::FORMULA_PATHS));
        self.left = self.left.checked_sub(1).ok_or_else(too_many)?;
        let given = ways.len();
        let mut result = self.follow(&mut ways)?;
        // Each new test was taken to be false. From the last back, join what true gives.
        for at in (given..ways.len()).rev() {
            let test = ways[at].0;
            let other = self.after([&ways[..at], &[(test, true)]].concat())?;
            let Some(width) = result.or(other).map(|term| term.width) else { continue };
            let undefined = self.formulas.unknown("undefined", width, &[self.variable]);
            let [yes, no] = [other, result].map(|term| term.unwrap_or(undefined));
            if yes.width != no.width {
                return Err(because("the type of its result depends on the constant"));
            }
            result = Some(self.formulas.select(test, yes, no));
        }
        Ok(result)
    }

    /// Runs the first path that starts with `ways`, and adds the rest of its tests to them.
    fn follow(&self, ways: &mut Vec<(Term, bool)>) -> Outcome<Option<Term>> {
        let Paths { program, context, .. } = *self;
        let mut evaluator = Evaluator::new(program, context, Graph::Shared(&self.dag));
        evaluator.decisions = Some(Decisions {
            formulas: self.formulas.clone(),
            node: self.value.node,
            constant: self.variable,
            ways: std::mem::take(ways),
            is_undefined: false,
        });
        let result = self.run(&mut evaluator);
        let decisions = evaluator.decisions.expect("it was set above");
        *ways = decisions.ways;
        match result {
            Err(_) if decisions.is_undefined && context.steps.get() > 0 => Ok(None),
            Err(_) if context.steps.get() == 0 => {
                Err(because(format!("its paths take more than {} steps", limits::FORMULA_STEPS)))
            }
            result => result.map(Some),
        }
    }

    fn run(&self, evaluator: &mut Evaluator<'_, '_>) -> Outcome<Term> {
        let is_transform = self.field == "XFormFunction";
        evaluator.bind(if is_transform { "V" } else { "Op" }, self.value);
        evaluator.bind("N", self.value.node);
        if self.field == "ImmediateCode" {
            let immediate = snippets::immediate(evaluator, self.code, self.value)?;
            evaluator.bind("Imm", immediate);
        }
        let body = snippets::field(evaluator, self.code, self.field);
        let (result, f) = (evaluator.run(&body)?, &self.formulas);
        match result {
            _ if !is_transform => match result.truth() {
                Some(holds) => Ok(f.truth(holds)),
                None => f.converted(&result, IntType::BOOL),
            },
            Val::Value(Some(value)) if value == self.value => Ok(self.variable),
            _ if result.kind() == Some(Kind::Node) => f.bits(&result),
            Val::Unknown(why) => Err(why),
            _ => Err(because("what it makes is not an integer constant")),
        }
    }
}

/// `term` of `from`, made again in `to`. What the C++ of `owner` leaves undefined is its own.
fn copy(
    term: Term,
    from: &Terms,
    to: &Terms,
    owner: &str,
    copies: &mut FxHashMap<Term, Term>,
) -> Term {
    if let Some(&copied) = copies.get(&term) {
        return copied;
    }
    let mut operands = from.operands(term);
    for operand in &mut operands {
        *operand = copy(*operand, from, to, owner, copies);
    }
    let copied = match from.op(term) {
        Op::Constant(bits) => to.constant(term.width, bits),
        Op::Unknown(_) => to.unknown(&format!("undefined in {owner}"), term.width, &operands),
        op => to.make(op, term.width, &operands),
    };
    copies.insert(term, copied);
    copied
}
