//! Carries a place between the text that was loaded and the text that the editor has now.
//!
//! The two are compared, by lines and then by words. Replaying the edits would be as good only for
//! a client that sends small ones, and would lose a line that was deleted and put back.

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use super::text::is_word_part;

/// After this, what is left of the comparison counts as changed.
const PATIENCE: Duration = Duration::from_millis(200);

/// Bytes that both texts have.
struct Run {
    old: usize,
    new: usize,
    length: usize,
}

/// The runs, in order.
pub struct Carry(Vec<Run>);

type Cut = fn(&str) -> Vec<&str>;

impl Carry {
    pub fn new(old: &str, new: &str) -> Self {
        let mut carry = Self(Vec::new());
        if old == new {
            carry.0.push(Run { old: 0, new: 0, length: old.len() });
        } else {
            carry.compare((old, 0), (new, 0), &[lines, words], Instant::now() + PATIENCE);
        }
        carry
    }

    /// Each text comes with its offset in the whole.
    fn compare(&mut self, old: (&str, usize), new: (&str, usize), cuts: &[Cut], deadline: Instant) {
        let Some((cut, finer)) = cuts.split_first() else { return };
        let (old_pieces, new_pieces) = (cut(old.0), cut(new.0));
        let bytes = |pieces: &[&str]| pieces.iter().map(|piece| piece.len()).sum::<usize>();
        let (mut old_at, mut new_at) = (0, 0);
        for step in
            capture_diff_slices_deadline(Algorithm::Myers, &old_pieces, &new_pieces, Some(deadline))
        {
            let old_end = old_at + bytes(&old_pieces[step.old_range()]);
            let new_end = new_at + bytes(&new_pieces[step.new_range()]);
            let old_part = (&old.0[old_at..old_end], old.1 + old_at);
            let new_part = (&new.0[new_at..new_end], new.1 + new_at);
            match step.tag() {
                DiffTag::Equal => {
                    self.0.push(Run { old: old_part.1, new: new_part.1, length: old_part.0.len() });
                }
                DiffTag::Replace => self.compare(old_part, new_part, finer, deadline),
                DiffTag::Delete | DiffTag::Insert => {}
            }
            (old_at, new_at) = (old_end, new_end);
        }
    }

    /// Where a byte of the new text was. `None` if it has been typed since.
    pub fn back(&self, offset: usize) -> Option<usize> {
        let run = self.0[..self.0.partition_point(|run| run.new <= offset)].last()?;
        (offset < run.new + run.length).then(|| run.old + offset - run.new)
    }

    /// Where some of the old text is now. What was deleted shrinks to the place where it stood.
    pub fn forward(&self, bytes: Range<usize>) -> Range<usize> {
        let through = |runs: usize, offset: usize| {
            self.0[..runs].last().map_or(0, |run| run.new + (offset - run.old).min(run.length))
        };
        let start = through(self.0.partition_point(|run| run.old <= bytes.start), bytes.start);
        let end = through(self.0.partition_point(|run| run.old < bytes.end), bytes.end);
        start..end.max(start)
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

/// Each word, and each other character by itself.
fn words(mut text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let word = text.find(|c| !is_word_part(c)).unwrap_or(text.len());
        let (piece, rest) = text.split_at(word.max(first.len_utf8()));
        words.push(piece);
        text = rest;
    }
    words
}
