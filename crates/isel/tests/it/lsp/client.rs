//! An editor for the tests: a folder of files, and `isel lsp` at the other end of two pipes.

use std::collections::HashMap;
use std::io::{BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use lsp_server::Message;
use serde_json::{Value, json};
use tempfile::TempDir;

/// Only so that a test fails and does not hang.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    pub folder: TempDir,
    server: Child,
    input: ChildStdin,
    output: Receiver<Value>,
    next_id: i32,
    /// The text and the version of each open file.
    open: HashMap<String, (String, i32)>,
    /// Every notification so far.
    pub heard: Vec<Value>,
}

/// Its path has a space, a `#` and a letter that is not ASCII, each of which a URI escapes.
pub fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::with_prefix("isel é #").unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

impl Client {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let mut client = Self::start(files, &[]);
        client.initialize(Value::Null);
        client
    }

    pub fn start(files: &[(&str, &str)], args: &[&str]) -> Self {
        let folder = folder_with(files);
        let mut command = Command::new(env!("CARGO_BIN_EXE_isel"));
        command.arg("lsp").args(args).current_dir(folder.path());
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut stdout = BufReader::new(server.stdout.take().unwrap());
        let (messages, output) = mpsc::channel();
        std::thread::spawn(move || {
            while let Some(message) = Message::read(&mut stdout).unwrap() {
                let _ = messages.send(json!(message));
            }
        });
        let input = server.stdin.take().unwrap();
        Self { folder, server, input, output, next_id: 0, open: HashMap::new(), heard: Vec::new() }
    }

    pub fn initialize(&mut self, options: Value) {
        let root = self.uri("");
        let params =
            json!({ "rootUri": root, "capabilities": {}, "initializationOptions": options });
        assert_eq!(self.request("initialize", params)["result"]["serverInfo"]["name"], "isel");
        self.notify("initialized", json!({}));
    }

    pub fn uri(&self, name: &str) -> String {
        if name.starts_with("untitled:") {
            return name.to_owned();
        }
        let path = self.folder.path().canonicalize().unwrap().join(name);
        let escaped = path.to_str().unwrap().replace(' ', "%20").replace('#', "%23");
        format!("file://{}", escaped.replace('é', "%C3%A9"))
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.write_all(bytes).unwrap();
    }

    fn send(&mut self, message: Value) {
        let body = message.to_string();
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    fn receive(&mut self) -> Value {
        let message = self.output.recv_timeout(PATIENCE);
        let message = message.unwrap_or_else(|error| panic!("{error}, after {:#?}", self.heard));
        if message["id"].is_null() {
            self.heard.push(message.clone());
        }
        message
    }

    /// The whole response.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.next_id += 1;
        let id = self.next_id;
        self.send(json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }));
        std::iter::repeat_with(|| self.receive()).find(|message| message["id"] == id).unwrap()
    }

    fn text(&self, name: &str) -> String {
        let on_disk = || std::fs::read_to_string(self.folder.path().join(name)).unwrap();
        self.open.get(name).map_or_else(on_disk, |(text, _)| text.clone())
    }

    pub fn open(&mut self, name: &str) {
        self.open_with(name, &self.text(name));
    }

    pub fn open_with(&mut self, name: &str, text: &str) {
        self.open.insert(name.to_owned(), (text.to_owned(), 1));
        let item =
            json!({ "uri": self.uri(name), "languageId": "tablegen", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": item }));
    }

    pub fn close(&mut self, name: &str) {
        self.open.remove(name);
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    /// Replaces the first `old`, as one small edit that is not saved.
    pub fn replace(&mut self, name: &str, old: &str, new: &str) {
        let uri = self.uri(name);
        let (text, version) = self.open.get_mut(name).unwrap();
        let start = text.find(old).unwrap();
        let range =
            json!({ "start": position(text, start), "end": position(text, start + old.len()) });
        text.replace_range(start..start + old.len(), new);
        *version += 1;
        let params = json!({
            "textDocument": { "uri": uri, "version": version },
            "contentChanges": [{ "range": range, "text": new }],
        });
        self.notify("textDocument/didChange", params);
    }

    /// Waits until the diagnostics of a file, as it is now, have just these codes.
    pub fn expect_codes(&mut self, name: &str, codes: &[&str]) -> Vec<Value> {
        let (uri, version) = (self.uri(name), json!(self.open.get(name).map(|it| it.1)));
        loop {
            let latest = self.heard.iter().map(|it| &it["params"]).rfind(|it| it["uri"] == uri);
            if let Some(params) = latest.filter(|it| it["version"] == version) {
                let found = params["diagnostics"].as_array().unwrap();
                if found.iter().map(|it| &it["code"]).eq(codes.iter()) {
                    return found.clone();
                }
            }
            self.receive();
        }
    }

    /// Asks about the place in a file that `^` marks in `around`, until the answer is `ready`.
    pub fn ask_until(
        &mut self,
        method: &str,
        name: &str,
        around: &str,
        ready: impl Fn(&Value) -> bool,
    ) -> Value {
        let text = self.text(name);
        let offset = text.find(&around.replace('^', "")).unwrap() + around.find('^').unwrap();
        let params = json!({
            "textDocument": { "uri": self.uri(name) },
            "position": position(&text, offset),
            "context": { "includeDeclaration": false },
        });
        let start = Instant::now();
        loop {
            let response = self.request(&format!("textDocument/{method}"), params.clone());
            assert!(response["error"].is_null() && start.elapsed() < PATIENCE, "{response}");
            if ready(&response["result"]) {
                return response["result"].clone();
            }
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Until the first load has ended, every answer is null.
    pub fn ask(&mut self, method: &str, name: &str, around: &str) -> Value {
        self.ask_until(method, name, around, |result| !result.is_null())
    }

    pub fn hover(&mut self, name: &str, around: &str) -> String {
        self.ask("hover", name, around)["contents"]["value"].as_str().unwrap().to_owned()
    }

    /// Each location of the answer, as `file:line text`.
    pub fn places(&mut self, method: &str, name: &str, around: &str) -> Vec<String> {
        let found = self.ask(method, name, around);
        let show = |location: &Value| {
            let name = location["uri"].as_str().unwrap().strip_prefix(&self.uri("")).unwrap();
            let line = location["range"]["start"]["line"].as_u64().unwrap() + 1;
            format!("{name}:{line} {}", self.covered(name, &location["range"]))
        };
        found.as_array().unwrap().iter().map(show).collect()
    }

    /// The text of a range that lies on one line.
    pub fn covered(&self, name: &str, range: &Value) -> String {
        let number = |end: &str, part: &str| range[end][part].as_u64().unwrap() as usize;
        let text = self.text(name);
        let line: Vec<_> =
            text.lines().nth(number("start", "line")).unwrap().encode_utf16().collect();
        String::from_utf16(&line[number("start", "character")..number("end", "character")]).unwrap()
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

pub fn path_of(uri: &Value) -> PathBuf {
    let path = uri.as_str().unwrap().strip_prefix("file://").unwrap();
    percent_encoding::percent_decode_str(path).decode_utf8().unwrap().as_ref().into()
}

fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({ "line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count() })
}
