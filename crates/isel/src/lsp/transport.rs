//! Cuts the client's stream into messages.
//!
//! `lsp_server`'s own reader ends at the first that is malformed, and trusts any `Content-Length`.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::Sender;

use super::Event;

const LONGEST_HEADER: u64 = 4096;
const LONGEST_MESSAGE: u64 = 1 << 28;

/// Sends an event for each message, and one at the end.
pub fn listen(input: &mut dyn BufRead, events: &Sender<Event>) {
    while let Ok(Some(event)) = read(input) {
        if events.send(event).is_err() {
            return;
        }
    }
    let _ = events.send(Event::Closed);
}

fn read(input: &mut dyn BufRead) -> io::Result<Option<Event>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if (&mut *input).take(LONGEST_HEADER).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if line.trim().is_empty() {
            break;
        }
        // The body of a message that had no length runs into the header of the next.
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse::<u64>().ok();
        }
    }
    let Some(length) = length.filter(|&length| length <= LONGEST_MESSAGE) else {
        let why = format!("a message needs a `Content-Length` of at most {LONGEST_MESSAGE}");
        return Ok(Some(Event::Garbled(why)));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    Ok(Some(match serde_json::from_slice(&body) {
        Ok(message) => Event::FromClient(message),
        Err(error) => Event::Garbled(format!("this is no JSON-RPC message: {error}")),
    }))
}
