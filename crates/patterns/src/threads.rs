//! The one use of threads: doing the same thing to many records.

/// Maps `items` in order. Each thread has a `State` of its own, in which to remember things.
#[cfg(feature = "threads")]
pub fn map<T: Sync, State: Default, U: Send>(
    items: &[T],
    work: impl Fn(&mut State, &T) -> U + Sync + Send,
) -> Vec<U> {
    use rayon::prelude::*;
    // A listing is done before a thread would have started.
    if items.len() >= 1_000 {
        return items.par_iter().map_init(State::default, work).collect();
    }
    map_in_turn(items, work)
}

/// Maps `items` in order, with one `State` in which to remember things.
#[cfg(not(feature = "threads"))]
pub fn map<T, State: Default, U>(items: &[T], work: impl Fn(&mut State, &T) -> U) -> Vec<U> {
    map_in_turn(items, work)
}

/// The same, on this thread alone.
fn map_in_turn<T, State: Default, U>(items: &[T], work: impl Fn(&mut State, &T) -> U) -> Vec<U> {
    let mut state = State::default();
    items.iter().map(|item| work(&mut state, item)).collect()
}
