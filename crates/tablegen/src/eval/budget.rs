//! Keeps a short file from running for ever or filling the memory.

use crate::codes;
use crate::fault::{Fault, Outcome};
use crate::limits::{MEMORY, MEMORY_CEILING, MEMORY_PER_BYTE, STEPS, STEPS_PER_BYTE};
use crate::store::Store;

/// Steps between one look at the totals and the next.
const AUDIT_INTERVAL: u64 = 1 << 14;

#[derive(Clone, Default)]
pub(crate) struct Budget {
    /// The allowance grows with the text read.
    pub source_bytes: u64,
    steps: u64,
    next_audit: u64,
    /// Memory that the store's own tables do not count.
    held: u64,
    /// The steps and the memory in use at the latest audit.
    audited: (u64, u64),
    /// The same, when the current statement began.
    before_statement: (u64, u64),
}

impl Budget {
    #[inline]
    pub fn spend(&mut self, steps: usize, store: &Store) -> Outcome {
        self.steps += steps as u64;
        if self.steps < self.next_audit { Ok(()) } else { self.audit(store) }
    }

    /// Counts `bytes` of memory, and the time that filling them takes.
    pub fn hold(&mut self, bytes: usize, store: &Store) -> Outcome {
        self.held += bytes as u64;
        self.spend(bytes / 32, store)
    }

    /// Starts the count for a statement that no loop or multiclass surrounds.
    pub fn begin_statement(&mut self) {
        self.before_statement = self.audited;
    }

    #[cold]
    fn audit(&mut self, store: &Store) -> Outcome {
        let steps = STEPS + (STEPS_PER_BYTE * self.source_bytes).min(self.before_statement.0);
        let memory = MEMORY + (MEMORY_PER_BYTE * self.source_bytes).min(self.before_statement.1);
        let memory = memory.min(MEMORY_CEILING);
        self.audited = (self.steps, self.held + store.bytes());
        let excess = if self.steps > steps {
            format!("evaluation passes the limit of {} million steps", steps / 1_000_000)
        } else if self.audited.1 > memory {
            format!("the records pass the limit of {} MiB", memory >> 20)
        } else {
            self.next_audit = self.steps + AUDIT_INTERVAL;
            return Ok(());
        };
        let advice = "look for loops or multiclasses that multiply one another";
        Err(Fault::new(codes::LIMIT, excess).help(advice))
    }
}
