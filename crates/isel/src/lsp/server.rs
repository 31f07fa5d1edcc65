//! The protocol's messages, and the state that they change: open documents and their projects.

use std::collections::{BTreeMap, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Instant;

use isel::workspace::TdFile;
use isel::{Sources, Status, Workspace};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    LogMessageParams, MessageType, PublishDiagnosticsParams, ReferenceParams,
    TextDocumentPositionParams, TextDocumentSyncKind, Uri,
};
use serde::Deserialize;
use serde_json::{Value, from_value, json};

use super::Event;
use super::answer::{Asked, Question};
use super::diagnostics::ByFile;
use super::files::{Document, Files, is_in_prelude};
use super::load::{Order, Progress};
use super::project::Project;
use super::text::Text;

/// The part of `initialize` that is read.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Initialize {
    root_uri: Option<Uri>,
    #[serde(default)]
    initialization_options: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
struct Options {
    include_dirs: Vec<PathBuf>,
    defines: Vec<String>,
}

#[derive(PartialEq)]
enum Stage {
    New,
    Serving,
    ShutDown,
}

struct Refusal(ErrorCode, String);

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        Self(ErrorCode::InvalidParams, error.to_string())
    }
}

pub struct Server {
    stage: Stage,
    /// How to read any main file.
    settings: TdFile,
    files: Files,
    /// The main file of each open document, once it is known.
    mains: HashMap<PathBuf, PathBuf>,
    projects: BTreeMap<PathBuf, Project>,
    revisions: u64,
    /// The files for which the client holds diagnostics.
    published: HashMap<PathBuf, PublishDiagnosticsParams>,
    events: Sender<Event>,
    outbox: Vec<Message>,
}

impl Server {
    pub fn new(mut settings: TdFile, events: Sender<Event>) -> Self {
        // A load counts relative paths from its main file.
        let here = std::env::current_dir().unwrap_or_default();
        settings.include_dirs.iter_mut().for_each(|folder| *folder = here.join(&*folder));
        Self {
            stage: Stage::New,
            settings,
            files: Files::default(),
            mains: HashMap::new(),
            projects: BTreeMap::new(),
            revisions: 0,
            published: HashMap::new(),
            events,
            outbox: Vec::new(),
        }
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.projects.values().filter_map(Project::deadline).min()
    }

    pub fn start_loads(&mut self) {
        for project in self.projects.values_mut() {
            project.start_load(&self.files, &self.events, &mut self.revisions);
        }
    }

    pub fn take_outbox(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.outbox)
    }

    /// The result is the exit status, if this is the end.
    pub fn handle(&mut self, event: Event) -> Option<Status> {
        match event {
            Event::Closed => return Some(self.exit()),
            Event::FromClient(Message::Notification(it)) if it.method == "exit" => {
                return Some(self.exit());
            }
            Event::FromClient(Message::Notification(Notification { method, params })) => {
                if self.stage == Stage::Serving
                    && let Err(error) = self.notified(&method, params)
                {
                    self.notify("window/logMessage", complaint(format!("`{method}`: {error}")));
                }
            }
            Event::FromClient(Message::Request(request)) => {
                let id = request.id.clone();
                if let Err(Refusal(code, why)) = self.requested(request) {
                    self.outbox.push(Response::new_err(id, code as i32, why).into());
                }
            }
            Event::FromClient(Message::Response(_)) => {}
            Event::Garbled(why) => self.notify("window/logMessage", complaint(why)),
            Event::ToClient(message) => self.outbox.push(message),
            Event::FoundMain { document, main } => self.assign(document, main),
            Event::Loading { main, revision, progress } => self.advance(&main, revision, progress),
        }
        None
    }

    /// Passes on what a load says. An `include` that has come or gone takes its document with it.
    fn advance(&mut self, main: &Path, revision: u64, progress: Progress) {
        let Some(project) = self.projects.get_mut(main) else { return };
        let mut moved: Vec<_> = self.mains.keys().map(|it| (it.clone(), project.has(it))).collect();
        let is_news = project.advance(revision, progress);
        moved.retain(|(document, had)| document != main && project.has(document) != *had);
        for (document, had) in moved {
            let own = &self.mains[&document];
            let is_included =
                *own != document && self.projects.get(own).is_some_and(|it| it.has(&document));
            if had && own == main {
                self.find_main(document);
            } else if !had && own != main && !is_included {
                self.assign(document, main.to_owned());
            }
        }
        if is_news {
            self.publish(Some(main));
        }
    }

    /// The protocol asks for a status of 1 if there was no `shutdown`.
    fn exit(&self) -> Status {
        self.files.remove_prelude();
        if self.stage == Stage::ShutDown { Status::Done } else { Status::Failed }
    }

    fn notify(&mut self, method: &str, params: impl serde::Serialize) {
        self.outbox.push(Notification::new(method.to_owned(), params).into());
    }

    fn reply(&mut self, id: RequestId, result: Value) {
        self.outbox.push(Response::new_ok(id, result).into());
    }

    fn requested(&mut self, Request { id, method, params }: Request) -> Result<(), Refusal> {
        let refuse = |code, why: &str| Err(Refusal(code, format!("`{method}` {why}")));
        match (&self.stage, method.as_str()) {
            (Stage::New, "initialize") => {
                let result = self.initialize(from_value(params)?);
                self.reply(id, result);
            }
            (Stage::New, _) => {
                return refuse(ErrorCode::ServerNotInitialized, "came before `initialize`");
            }
            (Stage::ShutDown, _) => {
                return refuse(ErrorCode::InvalidRequest, "came after `shutdown`");
            }
            (_, "initialize") => return refuse(ErrorCode::InvalidRequest, "came twice"),
            (_, "shutdown") => {
                self.stage = Stage::ShutDown;
                self.projects.clear();
                self.mains.clear();
                self.files.open.clear();
                self.reply(id, Value::Null);
            }
            (_, "textDocument/hover") => self.ask(id, Asked::Hover, &from_value(params)?),
            (_, "textDocument/definition") => self.ask(id, Asked::Definition, &from_value(params)?),
            (_, "textDocument/references") => {
                let params: ReferenceParams = from_value(params)?;
                let with_definitions = params.context.include_declaration;
                self.ask(
                    id,
                    Asked::References { with_definitions },
                    &params.text_document_position,
                );
            }
            _ => return refuse(ErrorCode::MethodNotFound, "is not something that `isel` does"),
        }
        Ok(())
    }

    fn initialize(&mut self, params: Initialize) -> Value {
        self.stage = Stage::Serving;
        // Lua has one kind of table, so Neovim sends no options as an empty list, which serde takes.
        let options =
            from_value::<Option<Options>>(params.initialization_options).unwrap_or_else(|error| {
                let why = format!("`isel lsp` is ignoring its `initializationOptions`: {error}");
                self.notify("window/showMessage", complaint(why));
                None
            });
        let root = params.root_uri.and_then(|uri| self.files.path(&uri));
        let root = root.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let Options { include_dirs, defines } = options.unwrap_or_default();
        self.settings.include_dirs.extend(include_dirs.iter().map(|folder| root.join(folder)));
        self.settings.defines.extend(defines);
        for folder in self.settings.include_dirs.clone().iter().filter(|it| !it.is_dir()) {
            let why = format!("`isel lsp` cannot find the include folder `{}`", folder.display());
            self.notify("window/showMessage", warning(why));
        }
        let changes = TextDocumentSyncKind::INCREMENTAL;
        json!({
            "capabilities": {
                "textDocumentSync": { "openClose": true, "change": changes, "save": true },
                "hoverProvider": true,
                "definitionProvider": true,
                "referencesProvider": true,
            },
            "serverInfo": { "name": "isel", "version": env!("CARGO_PKG_VERSION") },
        })
    }

    /// Passes a question to the best load there is. With none yet, the answer is null.
    fn ask(&mut self, id: RequestId, asked: Asked, at: &TextDocumentPositionParams) {
        let is_passed = self.files.path(&at.text_document.uri).is_some_and(|path| {
            let own = self.mains.get(&path);
            let ranked = self.projects.iter().filter_map(|(main, project)| {
                let (orders, has_file) = project.answerer(&path)?;
                let is_own = own == Some(main);
                (has_file || is_own).then_some(((has_file, is_own), orders))
            });
            let Some((_, orders)) = ranked.max_by_key(|it| it.0) else { return false };
            let (position, files) = (at.position, self.files.clone());
            orders
                .send(Order::Answer(Question { id: id.clone(), asked, path, position, files }))
                .is_ok()
        });
        if !is_passed {
            self.reply(id, Value::Null);
        }
    }

    fn notified(&mut self, method: &str, params: Value) -> serde_json::Result<()> {
        match method {
            "textDocument/didOpen" => self.open(from_value(params)?),
            "textDocument/didChange" => self.change(from_value(params)?),
            "textDocument/didClose" => self.close(&from_value(params)?),
            // Other files may have changed too, and with them which includes which.
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                self.projects.values_mut().for_each(|project| project.touch(None));
                let is_included = |document: &Path, main: &Path| {
                    document != main && self.projects.get(main).is_some_and(|it| it.has(document))
                };
                let unsure =
                    self.mains.iter().filter(|(document, main)| !is_included(document, main));
                unsure.for_each(|(document, _)| self.find_main(document.clone()));
            }
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, params: DidOpenTextDocumentParams) {
        let item = params.text_document;
        let Some(path) = self.files.path(&item.uri) else {
            let why = format!("`isel lsp` does not check `{}`: it is no file", item.uri.as_str());
            return self.notify("window/logMessage", warning(why));
        };
        let text = Arc::new(Text::new(&item.text));
        let document = Document { uri: item.uri, version: item.version, text: Arc::clone(&text) };
        self.files.open.insert(path.clone(), document);
        if is_in_prelude(&path) {
            return;
        }
        self.reload_unless_read(&path, text.as_str());
        // A header that the reader was led to belongs to the backend that they came from.
        match self.projects.iter().find(|(_, project)| project.has(&path)) {
            Some((main, _)) => self.assign(path, main.clone()),
            None => self.find_main(path),
        }
    }

    fn change(&mut self, params: DidChangeTextDocumentParams) {
        let Some(path) = self.files.path(&params.text_document.uri) else { return };
        let Some(document) = self.files.open.get_mut(&path) else { return };
        document.version = params.text_document.version;
        for change in params.content_changes {
            document.text = Arc::new(document.text.edited(change.range, &change.text));
        }
        for (main, project) in &mut self.projects {
            if project.may_depend_on(&path) || self.mains.get(&path) == Some(main) {
                project.touch(Some(&path));
            }
        }
    }

    fn close(&mut self, params: &DidCloseTextDocumentParams) {
        let Some(path) = self.files.path(&params.text_document.uri) else { return };
        self.files.open.remove(&path);
        self.mains.remove(&path);
        self.drop_unused_projects();
        if !is_in_prelude(&path) {
            let on_disk = Text::new(&self.files.read(&path).unwrap_or_default());
            self.reload_unless_read(&path, on_disk.as_str());
        }
    }

    fn reload_unless_read(&mut self, path: &Path, text: &str) {
        let is_stale = |it: &&mut Project| it.may_depend_on(path) && !it.has_read(path, text);
        self.projects.values_mut().filter(is_stale).for_each(|project| project.touch(None));
    }

    /// It reads the neighbours of the file, and so has a thread too.
    fn find_main(&self, document: PathBuf) {
        let (files, events) = (self.files.beside(&document), self.events.clone());
        let file = self.file(&document);
        super::spawn(move || {
            let find = || files.absolute(&Workspace::new(files.clone()).main_file(&file).path);
            let main = catch_unwind(AssertUnwindSafe(find)).unwrap_or_else(|_| document.clone());
            let _ = events.send(Event::FoundMain { document, main });
        });
    }

    fn file(&self, path: &Path) -> TdFile {
        let mut file = self.settings.clone();
        file.path = path.to_owned();
        file
    }

    fn assign(&mut self, document: PathBuf, main: PathBuf) {
        if self.files.open.contains_key(&document) {
            let file = self.file(&main);
            self.projects.entry(main.clone()).or_insert_with(|| Project::new(file, &document));
            self.mains.insert(document, main);
            self.drop_unused_projects();
        }
    }

    fn drop_unused_projects(&mut self) {
        self.projects.retain(|main, _| self.mains.values().any(|used| used == main));
        self.publish(None);
    }

    /// Sends the diagnostics of each file for which they have changed. The open files of the project
    /// that has `news` get them in any case, so that a client can tell that a version was checked.
    fn publish(&mut self, news: Option<&Path>) {
        let mut all: ByFile =
            self.published.keys().map(|path| (path.clone(), Vec::new())).collect();
        let is_news = |path: &Path| news.is_some() && self.mains.get(path).map(|it| &**it) == news;
        all.extend(self.mains.keys().filter(|it| is_news(it)).map(|it| (it.clone(), Vec::new())));
        self.projects.values().for_each(|project| project.add_diagnostics(&mut all, &self.files));
        for (path, diagnostics) in all {
            let Some(uri) = self.files.uri(&path) else { continue };
            let version = self.files.open.get(&path).map(|document| document.version);
            let new = PublishDiagnosticsParams { uri, diagnostics, version };
            let old = self.published.remove(&path);
            let is_same = old
                .as_ref()
                .is_some_and(|it| it.uri == new.uri && it.diagnostics == new.diagnostics);
            // A file that was opened or closed under another name leaves its old one behind.
            let cleared = old
                .filter(|it| it.uri != new.uri)
                .map(|it| PublishDiagnosticsParams::new(it.uri, Vec::new(), None));
            for params in cleared.iter().chain((!is_same || is_news(&path)).then_some(&new)) {
                self.outbox.push(
                    Notification::new("textDocument/publishDiagnostics".into(), params).into(),
                );
            }
            if !new.diagnostics.is_empty() {
                self.published.insert(path, new);
            }
        }
    }
}

fn complaint(message: String) -> LogMessageParams {
    LogMessageParams { typ: MessageType::ERROR, message }
}

fn warning(message: String) -> LogMessageParams {
    LogMessageParams { typ: MessageType::WARNING, message }
}
