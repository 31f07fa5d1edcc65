//! The thread of one load: it reads the records, checks them, and then answers questions.
//!
//! A [`Workspace`] cannot leave the thread that made it, so the questions come here. The thread ends,
//! and frees the load, when the server drops its end of the channel.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use isel::Workspace;
use isel::source::{Diagnostic, Severity, SourceMap};
use isel::tablegen::Bookmark;
use isel::workspace::{CheckOptions, Navigator, TdFile};
use lsp_server::{ErrorCode, Response};

use super::Event;
use super::answer::{Question, answer};
use super::diagnostics::{Finding, Findings};
use super::files::Files;
use super::places::LoadedText;

const BUG: &str = "`isel` failed on this input, which is a bug in `isel`";

/// What a load tells the server, in this order.
pub enum Progress {
    /// The records are read. The load now waits for [`Order::Finish`].
    Read(Arc<LoadedText>, FirstFindings),
    /// What `isel check` says. It is left out if the first findings were complete.
    Checked(Findings),
    /// Questions can be answered from here on. It is `None` if the load will answer none.
    Ready(Option<Depth>),
}

pub enum FirstFindings {
    None,
    /// What is wrong with the patterns of the file that was edited.
    OfPart(PathBuf, Findings),
    /// An error kept the records from being made, so there is no more to find.
    Complete(Findings),
}

/// How much a load knows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    Text,
    Records,
    Patterns,
}

pub enum Order {
    /// Check everything, and then answer questions, unless the load that does so now knows more.
    Finish {
        rival: Option<Depth>,
    },
    Answer(Question),
}

pub struct Load {
    pub main: TdFile,
    pub revision: u64,
    pub files: Files,
    pub bookmark: Bookmark,
    /// The file whose edit is the reason for it.
    pub edited: Option<PathBuf>,
    pub events: Sender<Event>,
}

impl Load {
    pub fn start(self) -> Sender<Order> {
        let (orders, inbox) = mpsc::channel();
        super::spawn(move || {
            if catch_unwind(AssertUnwindSafe(|| self.run(&inbox))).is_err() {
                let loaded = Arc::new(LoadedText::new(SourceMap::new(), &self.files));
                // It has no code, since no page could explain it.
                let bug = Diagnostic::new(Severity::Error, "", BUG);
                self.tell(Progress::Checked(findings(&loaded, vec![bug])));
                self.tell(Progress::Ready(None));
            }
        });
        orders
    }

    fn tell(&self, progress: Progress) {
        let (main, revision) = (self.main.path.clone(), self.revision);
        let _ = self.events.send(Event::Loading { main, revision, progress });
    }

    fn run(&self, inbox: &Receiver<Order>) {
        let (workspace, main) = (Workspace::new(self.files.clone()), &self.main);
        let records = workspace.reload(main, &self.bookmark);
        let loaded = Arc::new(LoadedText::new(records.map.clone(), &self.files));
        let first = match self.edited.as_ref().and_then(|path| Some((path, loaded.file(path)?))) {
            _ if records.value.is_none() => {
                FirstFindings::Complete(findings(&loaded, records.diagnostics.clone()))
            }
            Some((path, part)) => {
                let found = workspace.check_part(main, part.path()).diagnostics;
                FirstFindings::OfPart(path.clone(), findings(&loaded, found))
            }
            None => FirstFindings::None,
        };
        self.tell(Progress::Read(Arc::clone(&loaded), first));
        let Ok(Order::Finish { rival }) = inbox.recv() else { return };

        if records.value.is_some() {
            let report = workspace.check(main, &CheckOptions::default());
            let all = report.diagnostics.into_iter().map(|diagnostic| Finding {
                is_found_in_part: workspace.is_found_in_part(main, &diagnostic),
                diagnostic,
            });
            // This map has the C++ too.
            let loaded = Arc::new(LoadedText::new(report.map, &self.files));
            self.tell(Progress::Checked(Findings { loaded, all: all.collect() }));
        }
        let depth = match &records.value {
            Some(_) if workspace.patterns(main).value.is_some() => Depth::Patterns,
            Some(_) => Depth::Records,
            None => Depth::Text,
        };
        // Making the tables would only slow down the next load.
        if Some(depth) < rival {
            return self.tell(Progress::Ready(None));
        }
        let navigator = Navigator::new(&records);
        self.tell(Progress::Ready(Some(depth)));

        for order in inbox {
            let Order::Answer(question) = order else { continue };
            let answer = catch_unwind(AssertUnwindSafe(|| answer(&question, &navigator, &loaded)));
            let response = match answer {
                Ok(value) => Response::new_ok(question.id, value),
                Err(_) => {
                    Response::new_err(question.id, ErrorCode::InternalError as i32, BUG.into())
                }
            };
            let _ = self.events.send(Event::ToClient(response.into()));
        }
    }
}

/// Findings that any later load looks for again.
fn findings(loaded: &Arc<LoadedText>, found: Vec<Diagnostic>) -> Findings {
    let all = found.into_iter().map(|diagnostic| Finding { diagnostic, is_found_in_part: true });
    Findings { loaded: Arc::clone(loaded), all: all.collect() }
}
