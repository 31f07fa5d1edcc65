//! Memory: the tests that a rule makes of an access, and whether an instruction may be moved down
//! into its user.
//!
//! The second is `GIMatchTableExecutor::isObviouslySafeToFold`.

use isel_dag::{MemOperand, Ordering};
use isel_mir::{Body, Id, Llt};
use isel_patterns::{Backend, Flags};

use crate::rule::Access;

/// How many instructions LLVM looks at between a load and its user before it gives up.
const LOOK_AHEAD: usize = 20;

impl Access {
    /// `ty` is that of the register that is loaded or stored. `None` if a size is not known.
    pub(super) fn holds(
        &self,
        access: &MemOperand,
        ty: Option<Llt>,
        pointer_bits: Option<u32>,
    ) -> Option<bool> {
        // An access to pointers prints no size, and is never narrower than its register.
        let width = || ty?.bits(pointer_bits);
        let ordering = merged_ordering(access);
        Some(match self {
            Access::Ordered(wanted) => ordering == *wanted,
            Access::AtLeast(least) => ordering.is_some_and(|it| is_at_least(it, *least)),
            Access::WeakerThan(bound) => {
                ordering.is_none_or(|it| it != *bound && is_at_least(*bound, it))
            }
            Access::Bytes(bytes) => access.bits.or_else(width)?.div_ceil(8) == *bytes,
            Access::Full | Access::Narrow if access.bits.is_none() => *self == Access::Full,
            Access::Full => access.bits? == width()?,
            Access::Narrow => access.bits? < width()?,
            Access::AddressSpaces(spaces) => spaces.contains(&access.address_space.into()),
            Access::Aligned(bytes) => access.align.or(width().map(|bits| bits / 8))? >= *bytes,
        })
    }
}

/// Acquiring is neither stronger nor weaker than releasing.
fn is_at_least(a: Ordering, b: Ordering) -> bool {
    a as u8 >= b as u8 && (a, b) != (Ordering::Release, Ordering::Acquire)
}

fn merged_ordering(access: &MemOperand) -> Option<Ordering> {
    let (success, failure) = (access.ordering?, access.failure_ordering.or(access.ordering)?);
    let both = [success, failure, Ordering::AcquireRelease];
    both.into_iter().find(|&it| is_at_least(it, success) && is_at_least(it, failure))
}

fn flags<'a>(backend: &'a Backend<'a>, opcode: &str) -> Option<&'a Flags<'a>> {
    Some(&backend.instruction(backend.records().def(opcode)?)?.flags)
}

fn has(backend: &Backend<'_>, opcode: &str, field: &str) -> bool {
    backend.records().def(opcode).is_some_and(|record| record.bit(field) == Some(true))
}

/// Whether a load may not be moved past it. One that the backend does not define may do anything.
fn is_barrier(backend: &Backend<'_>, body: &Body, id: Id) -> bool {
    let opcode = &body[id].opcode;
    let acts = |flags: &Flags<'_>| flags.may_store || flags.has_side_effects;
    has(backend, opcode, "isCall") || flags(backend, opcode).map_or(!body[id].is_hint(), acts)
}

fn is_ordered(access: &MemOperand) -> bool {
    access.volatile || access.ordering.is_some()
}

/// Whether it can go once nothing reads its results.
pub(super) fn is_removable(backend: &Backend<'_>, body: &Body, id: Id) -> bool {
    let instruction = &body[id];
    let loads = flags(backend, &instruction.opcode).is_some_and(|flags| flags.may_load);
    let is_plain =
        !instruction.memory.is_empty() && !instruction.memory.iter().any(|it| is_ordered(it));
    !is_barrier(backend, body, id)
        && !has(backend, &instruction.opcode, "isTerminator")
        && (!loads || is_plain)
}

/// What forbids doing the work of `inner` at the place of `root`, if anything does. There are no
/// chains to consult, only the order of the instructions. How many uses `inner` has plays no part.
pub(super) fn obstacle(backend: &Backend<'_>, body: &Body, inner: Id, root: Id) -> Option<String> {
    let instruction = &body[inner];
    let is_near = body.block(inner) == body.block(root);
    let after = || std::iter::successors(body.next(inner), |&id| body.next(id));
    let between = || after().take_while(|&id| id != root).filter(|&id| !body[id].is_debug());
    // Here, though not in the count below, LLVM lets a debug instruction stand in the way.
    if is_near && after().next() == Some(root) {
        return None;
    }
    if is_barrier(backend, body, inner) {
        return Some("it has side effects, and is not just before its user".into());
    }
    let loads = flags(backend, &instruction.opcode).is_some_and(|flags| flags.may_load);
    if !is_near && (loads || has(backend, &instruction.opcode, "isConvergent")) {
        return Some("it is in another block".into());
    }
    if !loads {
        return None;
    }
    if instruction.memory.first().is_none_or(|access| is_ordered(access)) {
        return Some("it is not a plain load, and is not just before its user".into());
    }
    between().enumerate().find_map(|(count, id)| match is_barrier(backend, body, id) {
        true => Some(format!("the `{}` after it may change memory", body[id].opcode)),
        false => (count + 1 == LOOK_AHEAD)
            .then(|| format!("it is {LOOK_AHEAD} or more instructions away")),
    })
}
