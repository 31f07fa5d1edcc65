//! One main file: when to load it, what to show, and which load to ask.
//!
//! A load has a short first half, which checks the edited file, and a long second one. At most one
//! load is in each half, so a new edit does not wait for the whole check of an old one. Each change
//! raises the revision, and the findings of an older revision are never shown.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use isel::tablegen::Bookmark;
use isel::workspace::TdFile;

use super::Event;
use super::diagnostics::{ByFile, Findings};
use super::files::Files;
use super::load::{Depth, FirstFindings, Load, Order, Progress};
use super::places::LoadedText;

/// How long the typing must pause before a load starts.
const PAUSE: Duration = Duration::from_millis(100);

struct Running {
    revision: u64,
    orders: Sender<Order>,
    loaded: Option<Arc<LoadedText>>,
}

impl Running {
    fn has(&self, path: &Path) -> bool {
        self.loaded.as_ref().is_some_and(|loaded| loaded.file(path).is_some())
    }
}

pub struct Project {
    main: TdFile,
    revision: u64,
    /// When the next load is due.
    due: Option<Instant>,
    bookmark: Bookmark,
    edited: Option<PathBuf>,

    reading: Option<Running>,
    /// It is between its halves.
    waiting: Option<Running>,
    checking: Option<Running>,
    /// The last good load: the latest of those that got furthest.
    answering: Option<(Running, Depth)>,
    /// The files of the latest load.
    latest: Option<Arc<LoadedText>>,

    /// The findings of the last whole check.
    checked: Option<Findings>,
    /// What has been found since.
    first: FirstFindings,
}

impl Project {
    /// `opened` is the file that is likeliest to be edited first.
    pub fn new(main: TdFile, opened: &Path) -> Self {
        Self {
            main,
            revision: 0,
            due: Some(Instant::now()),
            bookmark: Bookmark::default().at(opened),
            edited: None,
            reading: None,
            waiting: None,
            checking: None,
            answering: None,
            latest: None,
            checked: None,
            first: FirstFindings::None,
        }
    }

    /// Whether its latest load read `path`.
    pub fn has(&self, path: &Path) -> bool {
        self.latest.as_ref().is_some_and(|loaded| loaded.file(path).is_some())
    }

    /// Whether a change of `path` may change what it finds.
    pub fn may_depend_on(&self, path: &Path) -> bool {
        // A load that failed may have stopped at this very file, for want of it.
        let has_failed = matches!(self.first, FirstFindings::Complete(_));
        self.has(path) || has_failed || self.reading.is_some()
    }

    /// Whether its latest load read `path` with this text.
    pub fn has_read(&self, path: &Path, text: &str) -> bool {
        let file = self.latest.as_ref().and_then(|loaded| loaded.file(path));
        self.reading.is_none()
            && file.is_some_and(|it| it.text() == text.trim_start_matches('\u{feff}'))
    }

    /// Loads again after a pause. With no `edited` file, any may have changed.
    pub fn touch(&mut self, edited: Option<&Path>) {
        self.revision += 1;
        self.due = Some(Instant::now() + PAUSE);
        self.waiting = None;
        if let Some(path) = edited {
            self.edited = Some(path.to_owned());
            self.bookmark = self.bookmark.at(path);
        }
    }

    /// When [`start_load`](Self::start_load) will have something to do.
    pub fn deadline(&self) -> Option<Instant> {
        self.due.filter(|_| self.reading.is_none())
    }

    /// `revisions` counts for all projects, so that a late word from one that was closed is not
    /// taken for that of its successor.
    pub fn start_load(&mut self, files: &Files, events: &Sender<Event>, revisions: &mut u64) {
        if self.deadline().is_some_and(|due| due <= Instant::now()) {
            *revisions = self.revision.max(*revisions) + 1;
            (self.due, self.revision) = (None, *revisions);
            let load = Load {
                main: self.main.clone(),
                revision: self.revision,
                files: files.beside(&self.main.path),
                bookmark: self.bookmark.clone(),
                edited: self.edited.take(),
                events: events.clone(),
            };
            self.reading =
                Some(Running { revision: self.revision, orders: load.start(), loaded: None });
        }
        if self.checking.is_none() {
            let finish = Order::Finish { rival: self.answering.as_ref().map(|(_, depth)| *depth) };
            self.checking = self.waiting.take().filter(|it| it.orders.send(finish).is_ok());
        }
    }

    /// Takes in what a load says. The result is whether there are new findings to show.
    pub fn advance(&mut self, revision: u64, progress: Progress) -> bool {
        let is_current = revision == self.revision;
        let is_it = |running: &mut Running| running.revision == revision;
        match progress {
            Progress::Read(loaded, first) => {
                let Some(running) = self.reading.take_if(is_it) else { return false };
                self.latest = Some(Arc::clone(&loaded));
                // Until some load can answer, even a stale one is worth finishing.
                if is_current || self.answering.is_none() {
                    self.waiting = Some(Running { loaded: Some(loaded), ..running });
                }
                let is_news = is_current && !matches!(first, FirstFindings::None);
                if is_news {
                    if let (FirstFindings::OfPart(part, _), Some(old)) = (&first, &mut self.checked)
                    {
                        old.forget(part);
                    }
                    self.first = first;
                }
                is_news
            }
            Progress::Checked(findings) => {
                if is_current {
                    (self.checked, self.first) = (Some(findings), FirstFindings::None);
                }
                is_current
            }
            Progress::Ready(depth) => {
                let running = self.checking.take_if(is_it).or_else(|| self.reading.take_if(is_it));
                if let Some(new) = running.zip(depth) {
                    self.answering = Some(new);
                }
                false
            }
        }
    }

    /// The load to ask about `path`, and whether it has read that file.
    pub fn answerer(&self, path: &Path) -> Option<(&Sender<Order>, bool)> {
        self.answering.as_ref().map(|(running, _)| (&running.orders, running.has(path)))
    }

    pub fn add_diagnostics(&self, into: &mut ByFile, files: &Files) {
        let shown = match &self.first {
            FirstFindings::Complete(first) => [Some(first), None],
            // What only a whole check finds stays up until the next has ended, and so does not blink.
            FirstFindings::OfPart(_, first) => [Some(first), self.checked.as_ref()],
            FirstFindings::None => [None, self.checked.as_ref()],
        };
        shown.into_iter().flatten().for_each(|it| it.add_to(into, &self.main.path, files));
    }
}
