//! The evaluator's only way to LLVM's API.
//!
//! The evaluator knows C++, and runs whatever the backend defines. For any other name it asks an
//! [`Api`], which may call back into it: `any_of` has to run a lambda.

use super::Evaluator;
use crate::syntax::ast::{Name, Path};
use crate::value::{Cell, CxxType, ExprValue, Outcome, Singleton, Val, Why, because};

/// `Ok(None)` if the name is not modelled, and `Err` if it is, but has no known answer here.
pub(crate) type Modelled = Outcome<Option<Val>>;

/// What LLVM's headers and TableGen's output would have declared.
pub(crate) trait Api {
    /// `receiver.name(arguments)`.
    fn method(
        &self,
        evaluator: &mut Evaluator<'_, '_>,
        receiver: &ExprValue,
        call: &Call<'_>,
    ) -> Modelled;

    /// `Owner::name(arguments)`.
    fn function(&self, evaluator: &mut Evaluator<'_, '_>, call: &Call<'_>) -> Modelled;

    /// A public data member of one of LLVM's classes, such as `SimpleTy`.
    fn field(&self, evaluator: &mut Evaluator<'_, '_>, of: &Val, name: &str) -> Option<Val>;

    /// A constant, such as `MVT::i32` or `RISCV::ADDI`.
    fn constant(&self, evaluator: &mut Evaluator<'_, '_>, path: &Path) -> Option<Val>;

    /// A data member of the selector, the subtarget or another of the backend's single objects.
    fn member(
        &self,
        evaluator: &mut Evaluator<'_, '_>,
        of: Singleton,
        name: &Name,
    ) -> Outcome<Option<Cell>>;

    /// Is told of a statement that was passed over, and may have called any of `words`.
    fn doubt(&self, evaluator: &mut Evaluator<'_, '_>, words: &[&str], why: &Why);

    /// `FeatureBits[feature]`.
    fn has_feature(&self, evaluator: &mut Evaluator<'_, '_>, feature: &Val) -> Outcome<bool>;
}

/// A call that the backend's own code does not answer.
pub(crate) struct Call<'c> {
    /// The scope before the name, or an empty string.
    pub owner: &'c str,
    pub name: &'c str,
    pub template: &'c [Val],
    pub arguments: &'c [Val],
    /// The arguments again, for a function that sets them.
    pub operands: &'c [ExprValue],
}

impl Call<'_> {
    pub fn parts(&self) -> (&str, &[Val]) {
        (self.name, self.arguments)
    }

    /// Sets an argument that is passed by reference.
    pub fn set(&self, at: usize, val: impl Into<Val>) -> Outcome<()> {
        let cell =
            self.operands.get(at).ok_or_else(|| because("an argument is missing"))?.lvalue()?;
        cell.set(match (cell.cxx_type(), val.into()) {
            (CxxType::Int(ty), Val::Int(int)) => Val::Int(ty.of(int.value)),
            (_, val) => val,
        });
        Ok(())
    }
}
