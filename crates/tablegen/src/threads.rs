//! The two uses of threads, and what is done without them.

pub(crate) use implementation::{for_each, with_deep_stack};

#[cfg(feature = "threads")]
mod implementation {
    use rayon::prelude::*;

    /// Runs `work` where the deepest input that the limits allow cannot overflow the stack.
    pub fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
        std::thread::scope(|scope| {
            let builder = std::thread::Builder::new().stack_size(crate::limits::STACK_BYTES);
            let thread = builder.spawn_scoped(scope, work).expect("a thread can be started");
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    pub fn for_each<T: Send>(jobs: &mut [T], work: impl Fn(&mut T) + Sync + Send) {
        jobs.par_iter_mut().for_each(work);
    }
}

#[cfg(not(feature = "threads"))]
mod implementation {
    pub fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    pub fn for_each<T>(jobs: &mut [T], work: impl Fn(&mut T)) {
        jobs.iter_mut().for_each(work);
    }
}
