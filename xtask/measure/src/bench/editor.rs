//! How soon `isel lsp` answers an editor that has RISC-V open.

use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use lsp_server::{Message, Notification, Request};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::{Args, duration, median};
use crate::table::Table;
use crate::tools::Tools;

const LONGEST_HOVER: f64 = 0.05;
/// The most that diagnostics may take after an edit of the last file, as a share of a full load.
const LARGEST_SHARE: f64 = 0.25;
/// The last file that is included, and the last that has patterns.
const EDITED: [&str; 2] = ["RISCVPfmCounters.td", "RISCVInstrInfoXAndes.td"];
/// Plain instructions, and the multiclasses that make most of the patterns.
const HOVERED: [&str; 2] = ["RISCVInstrInfo.td", "RISCVInstrInfoVPseudos.td"];
const HOVERS_PER_FILE: usize = 500;
/// It is good TableGen, so its error is found only by building it.
const WRONG_PATTERN: &str = "def : Pat<(add GPR:$a, GPR:$b), (ADD GPR:$a)>;\n";
const PATIENCE: Duration = Duration::from_secs(300);

pub fn answers(tools: &Tools, args: &Args) -> Result<Vec<String>> {
    let folder = tools.checkout().join("lib/Target/RISCV");
    let heads = ["edited", "full load", "error shown", "error cleared", "share", "whole check"];
    let mut table = Table::new("`isel lsp` on RISC-V", &heads);
    let (mut shortfalls, mut hovers) = (Vec::new(), Vec::new());
    for name in EDITED {
        eprintln!("timing edits of {name}");
        let mut rounds = Vec::new();
        for _ in 0..args.runs {
            let mut editor = Editor::start(tools)?;
            rounds.push(editor.time_edits(&folder.join(name))?);
            if hovers.is_empty() {
                for name in HOVERED {
                    hovers.extend(editor.time_hovers(&folder.join(name))?);
                }
            }
        }
        let [load, shown, cleared, whole] =
            [0, 1, 2, 3].map(|at| median(rounds.iter().map(|it| it[at])));
        let share = shown.max(cleared) / load;
        let percent = format!("{:.0}%", 100.0 * share);
        table.row([
            name.into(),
            duration(load),
            duration(shown),
            duration(cleared),
            percent,
            duration(whole),
        ]);
        if name == EDITED[0] && share > LARGEST_SHARE {
            shortfalls.push("diagnostics should follow an edit in a quarter of a full load".into());
        }
    }
    let (count, slowest) = (hovers.len(), hovers.iter().copied().fold(0.0, f64::max));
    let (usual, worst) = (duration(median(hovers)), duration(slowest));
    table.notes.push("A full load is from opening the file to its diagnostics. An edit's time includes the server's wait for a pause in typing.".into());
    table
        .notes
        .push(format!("Of {count} hovers, the median takes {usual} and the slowest {worst}."));
    table.print();
    shortfalls
        .extend((slowest > LONGEST_HOVER).then(|| "a hover should take at most 50 ms".into()));
    Ok(shortfalls)
}

struct Editor {
    server: Child,
    input: ChildStdin,
    output: Receiver<Message>,
}

impl Editor {
    fn start(tools: &Tools) -> Result<Self> {
        let mut server = tools.isel("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let input = server.stdin.take().context("the server has no input")?;
        let mut stdout = BufReader::new(server.stdout.take().context("the server has no output")?);
        let (messages, output) = mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut stdout) {
                let _ = messages.send(message);
            }
        });
        let mut editor = Self { server, input, output };
        editor.request("initialize", json!({ "capabilities": {} }))?;
        editor.notify("initialized", json!({}))?;
        Ok(editor)
    }

    fn notify(&mut self, method: &str, params: Value) -> Result<()> {
        Ok(Message::from(Notification::new(method.into(), params)).write(&mut self.input)?)
    }

    fn receive(&self) -> Result<Message> {
        self.output.recv_timeout(PATIENCE).context("the server has stopped answering")
    }

    fn request(&mut self, method: &str, params: Value) -> Result<Value> {
        Message::from(Request::new(0.into(), method.into(), params)).write(&mut self.input)?;
        loop {
            if let Message::Response(response) = self.receive()? {
                return response.response_result.map_err(|error| anyhow::anyhow!(error.message));
            }
        }
    }

    /// Waits for the next diagnostics of a version, and says whether any is an error.
    fn has_error(&self, uri: &str, version: i32) -> Result<bool> {
        loop {
            if let Message::Notification(Notification { params, .. }) = self.receive()?
                && params["uri"] == uri
                && params["version"] == version
            {
                let mut found = params["diagnostics"].as_array().into_iter().flatten();
                return Ok(found.any(|it| it["severity"] == 1));
            }
        }
    }

    /// Waits until a load can answer, and so has no more to do.
    fn settle(&mut self, uri: &str) -> Result<()> {
        let start = Instant::now();
        let place =
            json!({ "textDocument": { "uri": uri }, "position": { "line": 0, "character": 0 } });
        while self.request("textDocument/definition", place.clone())?.is_null() {
            ensure!(start.elapsed() < PATIENCE, "the server never finished its load");
            std::thread::sleep(Duration::from_millis(50));
        }
        Ok(())
    }

    /// The seconds to a full load, to an error, to its clearing, and to the whole check after that.
    fn time_edits(&mut self, path: &Path) -> Result<[f64; 4]> {
        let (uri, text) = (uri(path), std::fs::read_to_string(path)?);
        let item = json!({ "uri": uri, "languageId": "tablegen", "version": 1, "text": text });
        let start = Instant::now();
        self.notify("textDocument/didOpen", json!({ "textDocument": item }))?;
        ensure!(!self.has_error(&uri, 1)?, "{} has an error", path.display());
        let mut times = [start.elapsed().as_secs_f64(), 0.0, 0.0, 0.0];
        self.settle(&uri)?;

        for (version, added) in [(2, WRONG_PATTERN), (3, "")] {
            let changes = json!([{ "text": format!("{text}{added}") }]);
            let document = json!({ "uri": uri, "version": version });
            let start = Instant::now();
            self.notify(
                "textDocument/didChange",
                json!({ "textDocument": document, "contentChanges": changes }),
            )?;
            // The first report is on the edited file, and the second on everything.
            for slot in [version as usize - 1, 3] {
                let is_wrong = self.has_error(&uri, version)?;
                ensure!(is_wrong != added.is_empty(), "the diagnostics do not fit the edit");
                times[slot] = start.elapsed().as_secs_f64();
            }
        }
        Ok(times)
    }

    /// The seconds for each of the names, spread evenly over a file, that has a hover.
    fn time_hovers(&mut self, path: &Path) -> Result<Vec<f64>> {
        let (uri, text) = (uri(path), std::fs::read_to_string(path)?);
        let code =
            text.lines().enumerate().filter(|(_, line)| !line.trim_start().starts_with("//"));
        let places: Vec<_> = code
            .flat_map(|(line, text)| {
                let starts = text.match_indices([' ', '(', '<', ':']);
                starts.map(move |(at, _)| json!({ "line": line, "character": at + 1 }))
            })
            .collect();
        let mut times = Vec::new();
        for position in places.iter().step_by(places.len() / HOVERS_PER_FILE + 1) {
            let start = Instant::now();
            let place = json!({ "textDocument": { "uri": uri }, "position": position });
            if !self.request("textDocument/hover", place)?.is_null() {
                times.push(start.elapsed().as_secs_f64());
            }
        }
        ensure!(!times.is_empty(), "nothing in {} has a hover", path.display());
        Ok(times)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

fn uri(path: &Path) -> String {
    let escaped = utf8_percent_encode(&path.to_string_lossy(), NON_ALPHANUMERIC).to_string();
    format!("file://{}", escaped.replace("%2F", "/"))
}
