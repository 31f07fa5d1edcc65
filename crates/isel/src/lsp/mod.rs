//! `isel lsp`: a language server on standard input and output, over the typed API.
//!
//! One thread holds all state and takes one [`Event`] at a time, and nothing that it does is slow.
//! Each load of a backend has a thread of its own (`load`), which then stays to answer questions
//! about that load (`answer`). `project` decides when to load and which load to keep.

mod answer;
mod carry;
mod diagnostics;
mod files;
mod load;
mod places;
mod project;
mod server;
mod text;
mod transport;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Instant;

use isel::Status;
use isel::workspace::TdFile;
use lsp_server::Message;

/// Something for the server's own thread to deal with.
enum Event {
    FromClient(Message),
    /// What the client sent is no message, for this reason.
    Garbled(String),
    /// The client has closed its end.
    Closed,
    /// A reply that another thread has worked out.
    ToClient(Message),
    FoundMain {
        document: PathBuf,
        main: PathBuf,
    },
    Loading {
        main: PathBuf,
        revision: u64,
        progress: load::Progress,
    },
}

/// Serves until the client says `exit`, or goes away.
pub fn serve(settings: TdFile, out: &mut dyn Write) -> io::Result<Status> {
    let (events, inbox) = mpsc::channel();
    let from_client = events.clone();
    std::thread::spawn(move || transport::listen(&mut io::stdin().lock(), &from_client));
    let mut server = server::Server::new(settings, events);
    loop {
        let event = match server.next_deadline() {
            Some(deadline) => {
                inbox.recv_timeout(deadline.saturating_duration_since(Instant::now()))
            }
            None => inbox.recv().map_err(RecvTimeoutError::from),
        };
        if let Some(status) = event.ok().and_then(|event| server.handle(event)) {
            return Ok(status);
        }
        server.start_loads();
        for message in server.take_outbox() {
            message.write(&mut &mut *out)?;
        }
    }
}

/// Starts a thread with the stack of a main thread, which the limits on nesting count on.
fn spawn(work: impl FnOnce() + Send + 'static) {
    let builder = std::thread::Builder::new().stack_size(8 << 20);
    builder.spawn(work).expect("a thread can be started");
}
