//! The lines that C++ went through on its way to an edit.
//!
//! Most of what a `Select()` runs is tests that fail. So only the way to each edit is kept: the
//! cases that were entered, the conditions that held, and the calls that are under way.

use isel_source::Span;

use super::Evaluator;
use crate::limits;

#[derive(Default)]
pub(crate) struct Trail {
    /// The way to where the evaluator is.
    way: Vec<Span>,
    pub lines: Vec<Span>,
}

impl Evaluator<'_, '_> {
    /// Runs `work`, to which `span` has led.
    pub(super) fn by_way_of<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> T) -> T {
        self.trail.iter_mut().for_each(|trail| trail.way.push(span));
        let result = work(self);
        if let Some(trail) = &mut self.trail {
            trail.way.pop();
        }
        result
    }

    /// Notes that the expression in hand makes an instruction, or changes the graph.
    pub fn note_edit(&mut self) {
        let Some(Trail { way, lines }) = &mut self.trail else { return };
        for &span in way.iter().chain([&self.here]) {
            if !span.is_none() && lines.len() < limits::TRAIL && !lines.contains(&span) {
                lines.push(span);
            }
        }
    }
}
