//! Comparisons, and the selects and branches that use them.

use isel_dag::{Flags, Isd, Type};
use isel_term::Format;

use super::float::Floats;
use crate::behaviour::Action;
use crate::evaluator::Evaluator;
use crate::value::{Lane, Value, count, width};

impl Evaluator<'_> {
    /// One bit for each lane. From the lowest, the bits of an `ISD::CondCode` accept equal, greater,
    /// less and unordered operands. The next says that integers are signed, and floats no NaNs.
    pub(super) fn compare(
        &self,
        left: &Value,
        right: &Value,
        code: &Value,
        flags: Flags,
    ) -> Option<Vec<Lane>> {
        let t = self.terms;
        let [equal, greater, less, unordered, plain] =
            [0, 1, 2, 3, 4].map(|bit| t.extract(t.zext(code.bits(), 5), bit, 1));
        let lane = |(&x, &y): (&Lane, &Lane)| {
            let (a, b) = (x.bits, y.bits);
            let by_order = |is_equal, is_less, is_greater| {
                t.any([t.and(equal, is_equal), t.and(less, is_less), t.and(greater, is_greater)])
            };
            let Some(format) = Format::of(left.ty) else {
                let below = |a, b| t.select(plain, t.slt(a, b), t.ult(a, b));
                return self.whole(&[x, y], by_order(t.eq(a, b), below(a, b), below(b, a)));
            };
            let f = Floats { t, format };
            let has_nan = t.or(f.is_nan(a), f.is_nan(b));
            let ordered = by_order(f.equal(a, b), f.less(a, b), f.less(b, a));
            let is_promised = t.or(plain, t.truth(flags.has("nnan")));
            self.whole(&[x, y], t.select(has_nan, unordered, ordered))
                .poisoned(t, t.and(is_promised, has_nan))
        };
        (left.ty == right.ty).then(|| left.lanes.iter().zip(&right.lanes).map(lane).collect())
    }

    /// Truth values, as the target's comparisons give them.
    pub(super) fn boolean(&self, truths: &[Lane], compared: Type, ty: Type) -> Option<Value> {
        let widen = |&truth| self.machine.booleans_of(compared).widen(self.terms, truth, width(ty));
        (truths.len() == count(ty) as usize)
            .then(|| Value::new(ty, truths.iter().map(widen).collect()))
    }

    /// The other way.
    pub(super) fn condition(&self, value: &Value) -> Vec<Lane> {
        let (t, own) = (self.terms, self.machine.booleans_of(value.ty));
        // A scalar may come from a comparison of either kind.
        let other = if value.ty.is_vector() { own } else { self.machine.float_booleans };
        let narrow = |&lane| {
            let truth = own.narrow(t, lane);
            Lane { poison: t.and(truth.poison, other.narrow(t, lane).poison), ..truth }
        };
        value.lanes.iter().map(narrow).collect()
    }

    /// Poison in the operand that is not chosen does no harm.
    pub(super) fn choose(
        &self,
        tests: &[Lane],
        yes: &Value,
        no: &Value,
        ty: Type,
    ) -> Option<Value> {
        let t = self.terms;
        let (yes, no) = (yes.resize(t, ty), no.resize(t, ty));
        let lane = |index: usize| {
            let test = self.whole(&[tests[index % tests.len()]], tests[index % tests.len()].bits);
            let chosen = Lane::select(t, test.bits, yes.lanes[index], no.lanes[index]);
            let undefined = t.or(chosen.undefined, t.sext(test.undefined, width(ty)));
            Lane { undefined, ..chosen.poisoned(t, test.poison) }
        };
        [1, yes.lanes.len()]
            .contains(&tests.len())
            .then(|| Value::new(ty, (0..yes.lanes.len()).map(lane).collect()))
    }

    pub(super) fn branch(&self, opcode: Isd, x: &[Value]) -> Option<()> {
        let t = self.terms;
        let test = match opcode {
            Isd::BRCOND => self.condition(&x[0])[0],
            Isd::BR_CC => self.compare(&x[1], &x[2], &x[0], Flags::NONE)?[0],
            _ => Lane::new(t, t.truth(true)),
        };
        self.note_when(test.is_open(t), Action::UndefinedBehaviour);
        self.note_when(test.bits, Action::Branch(self.address(x.last()?)));
        Some(())
    }
}
