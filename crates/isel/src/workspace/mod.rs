//! The typed API: questions about a backend's files, and answers that own their data.
//!
//! | question | answer | the command that prints it |
//! |---|---|---|
//! | [`Workspace::records`] | [`LoadedRecords`] | `isel records` |
//! | [`Workspace::patterns`] | [`LoadedBackend`] | `isel patterns` |
//! | [`Workspace::check`] | diagnostics | `isel check`, in the book's pages |
//! | [`Workspace::review`] | [`Review`] | `isel check` |
//! | [`Workspace::select`] | [`Selection`] | `isel select` |
//! | [`Workspace::why`] | [`Explanation`] | `isel why` |
//! | [`Workspace::verify`] | [`Verification`] | `isel verify` |
//! | [`Workspace::diff`] | [`Comparison`] | `isel diff` |
//! | [`Workspace::coverage`] | [`Coverage`] | `isel coverage` |
//! | [`Workspace::gaps`] | [`Gaps`] | `isel gaps` |
//! | [`Workspace::run`] | [`Execution`] | none: the exercises' judge asks it |
//! | [`Workspace::hover`] | [`Hover`] | none: the book's listings show it |
//! | [`Workspace::reload`] | records, for a [`Navigator`] | `isel lsp` |
//!
//! Each answer comes in a [`Report`], with the diagnostics that were found on the way.

mod backend;
pub(crate) mod cache;
pub(crate) mod check;
#[cfg(not(target_family = "wasm"))]
mod coverage;
mod cxx;
#[cfg(not(target_family = "wasm"))]
mod diff;
mod dump;
#[cfg(not(target_family = "wasm"))]
mod editing;
// The page's wasm has no room for it.
#[cfg(not(target_family = "wasm"))]
mod gaps;
// A page's cards are made when the book is built, so its wasm has no use for this.
#[cfg(not(target_family = "wasm"))]
mod hover;
pub(crate) mod load;
#[cfg(not(target_family = "wasm"))]
mod main_file;
mod meanings;
mod report;
#[cfg(not(target_family = "wasm"))]
mod review;
mod run;
mod verify;

use std::io::Write;

use isel_source::Sources;

pub use crate::selection::{
    BlockPass, CompilerSelection, CoveredNode, Detail, NodeDecision, SelectedBlock, SelectedBy,
    Selection, TracedAttempt, Undecided,
};
pub use crate::why::{Explanation, Passage, WhyQuestion};
pub use cache::{LoadedBackend, LoadedRecords, PatternId};
pub use check::{CheckOptions, Checked, GiselSkips};
#[cfg(not(target_family = "wasm"))]
pub use diff::Comparison;
pub use dump::{SelectInput, find_node, read_graphs};
#[cfg(not(target_family = "wasm"))]
pub use gaps::{ExpandedOperation, ExpansionCycle, Gap, Gaps, NearPattern, UndecidedOperation};
#[cfg(not(target_family = "wasm"))]
pub use hover::{Hover, HoverFact, Navigator};
#[cfg(not(target_family = "wasm"))]
pub use isel_analysis::{
    Cause, ChangedPattern, Coverage, CoveredLines, Diff, Identity, NodeCounts, Overtaking,
    PartKind, PatternCoverage, PatternSummary, Place, Tally,
};
pub use isel_analysis::{Counterexample, Outcome as VerifyOutcome};
pub use load::{Outline, TdFile};
pub use report::Report;
#[cfg(not(target_family = "wasm"))]
pub use review::{Review, ReviewOptions, ReviewedFinding};
pub use run::{
    Execution, Hardware, MachineOperand, MeaningsText, OperandKind, RunOutcome, machine_inputs,
};
pub use verify::{Verification, VerifiedPattern, VerifyOptions};

use crate::{Cache, Host};

/// A tree of files, and the TableGen file that was last loaded from it.
///
/// Questions about the same [`TdFile`] load it once, so make a new workspace when a file changes.
/// An answer stays good after that, and after the workspace is gone.
pub struct Workspace {
    sources: Box<dyn Sources>,
    cache: Cache,
}

/// A [`Workspace`], borrowed. The questions are answered here, since a command has only the loan
/// of its [`Host`]'s files.
#[derive(Clone, Copy)]
pub(crate) struct WorkspaceRef<'a> {
    pub sources: &'a dyn Sources,
    pub cache: Option<&'a Cache>,
    /// Is told of each stage that may be slow.
    pub progress: &'a (dyn Fn(Option<&str>) + Sync),
}

impl WorkspaceRef<'_> {
    fn begin(self, stage: &str) {
        (self.progress)(Some(stage));
    }
}

impl Workspace {
    /// Reads nothing until it is asked something.
    pub fn new(sources: impl Sources + 'static) -> Self {
        Self { sources: Box::new(sources), cache: Cache::default() }
    }

    /// Its files.
    pub fn sources(&self) -> &dyn Sources {
        &*self.sources
    }

    /// A host for [`run`](crate::run), whose commands share what this workspace has loaded.
    pub fn host<'a>(&'a self, out: &'a mut dyn Write, err: &'a mut dyn Write) -> Host<'a> {
        Host::new(self.sources(), out, err).with_cache(&self.cache)
    }

    /// The records that `file` defines. `None` if it has an error.
    pub fn records(&self, file: &TdFile) -> Report<Option<LoadedRecords>> {
        self.borrowed().records(file)
    }

    /// What `file` includes, and whether it is a whole backend. No pattern is built for this.
    pub fn outline(&self, file: &TdFile) -> Report<Outline> {
        self.borrowed().outline(file)
    }

    /// The patterns of `file`, typed, expanded and ranked. `None` if it has an error.
    pub fn patterns(&self, file: &TdFile) -> Report<Option<LoadedBackend>> {
        self.borrowed().patterns(file)
    }

    /// Every error in `file`, and warnings about what LLVM accepts but is wrong.
    pub fn check(&self, file: &TdFile, options: &CheckOptions) -> Report<Checked> {
        self.borrowed().check(file, options)
    }

    /// Selects each block of a dump. `None` if the input has an error. A node that cannot be
    /// selected is an error too, but leaves the rest of the selection to look at.
    pub fn select(&self, input: &SelectInput, detail: Detail) -> Report<Option<Selection>> {
        self.borrowed().select(input, detail)
    }

    /// Why a node got the instruction that it did, or did not get another. `None` if the input
    /// has an error, or lacks what the question names.
    pub fn why(&self, input: &SelectInput, question: &WhyQuestion) -> Report<Option<Explanation>> {
        self.borrowed().why(input, question)
    }

    /// Runs patterns, and gives an error for each that computes a wrong value. `None` if the
    /// input has an error.
    pub fn verify(&self, file: &TdFile, options: &VerifyOptions) -> Report<Option<Verification>> {
        self.borrowed().verify(file, options)
    }

    /// The operations that are legal on a subtarget, and that nothing selects. `None` if the input
    /// has an error.
    #[cfg(not(target_family = "wasm"))]
    pub fn gaps(&self, file: &TdFile, subtarget: &isel_cxx::Options) -> Report<Option<Gaps>> {
        self.borrowed().gaps(file, subtarget)
    }

    /// What the instructions of `file` compute by `meanings` alone. `None` if either has an error.
    pub fn hardware(&self, file: &TdFile, meanings: &[MeaningsText]) -> Report<Option<Hardware>> {
        self.borrowed().hardware(file, meanings)
    }

    /// Selects `dump`, which stands for the text of the input's, and runs each block before and
    /// after on `hardware`. `None` if the input has an error.
    pub fn run(
        &self,
        input: &SelectInput,
        dump: &str,
        hardware: &Hardware,
    ) -> Report<Option<Execution>> {
        self.borrowed().run(input, dump, hardware)
    }

    fn borrowed(&self) -> WorkspaceRef<'_> {
        WorkspaceRef { sources: self.sources(), cache: Some(&self.cache), progress: &|_| {} }
    }
}
