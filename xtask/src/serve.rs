//! `serve`: the book on this machine's loopback address, rebuilt when a file changes.

use std::io::Cursor;
use std::net::Ipv4Addr;
use std::path::{Component, Path};
use std::sync::RwLock;

use anstream::{eprintln, println};
use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

use crate::files::Snapshot;
use crate::project::{self, Project};
use crate::report::{BAD, BOLD};
use crate::{live, site};

/// Added to each page: reloads it once the number of the build has changed.
const RELOAD: &str = "<script>setInterval(() => fetch('/.build').then(answer => answer.text())\
    .then(build => build === 'BUILD' || location.reload(), () => {}), 1000)</script>";

pub fn serve(port: u16) -> Result<bool> {
    let root = project::root()?;
    let server = Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        anyhow!("cannot listen on port {port}: {error}; choose another with --port")
    })?;
    let watched = ["book", "listings", "crates", "toy"].map(|folder| root.join(folder));
    let mut snapshot = Snapshot::of(&watched);
    let is_live = live::is_possible(&root);
    let project = Project::load()?;
    site::write_pages(&project, true, is_live)?;
    println!("Read it at {BOLD}http://{}{BOLD:#}. Ctrl-C stops.", server.server_addr());

    // Held for writing while files change, so that no request sees half a book.
    let build = RwLock::new(0_u64);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            for request in server.incoming_requests() {
                let build = build.read().expect("no build panics");
                let response = respond(&site::output(&root), request.url(), *build);
                // A browser that has gone away needs no answer.
                let _ = request.respond(response);
            }
        });
        if is_live {
            println!("The listings can be edited once isel is built for the browser.");
            publish(&root, &build, is_live, || Ok(project));
        }
        loop {
            snapshot.wait_for_change(&watched);
            snapshot = Snapshot::of(&watched);
            publish(&root, &build, is_live, || {
                let project = Project::load()?;
                site::write_pages(&project, true, is_live)?;
                Ok(project)
            });
        }
    })
}

/// Builds the wasm, which may take minutes, while the book is served as it is. Then adds it to what
/// `pages` leaves, and has the open pages reload.
fn publish(
    root: &Path,
    build: &RwLock<u64>,
    is_live: bool,
    pages: impl FnOnce() -> Result<Project>,
) {
    let published = is_live.then(|| live::wasm(root)).transpose().and_then(|wasm| {
        let mut build = build.write().expect("no request panics");
        let project = pages()?;
        if let Some(wasm) = wasm {
            live::write(&project, &wasm, &site::output(root))?;
        }
        *build += 1;
        Ok(())
    });
    match published {
        Ok(()) => site::announce(root),
        Err(error) => eprintln!("{BAD}error{BAD:#}: {error:#}"),
    }
}

fn respond(book: &Path, url: &str, build: u64) -> Response<Cursor<Vec<u8>>> {
    let name = url.split('?').next().unwrap_or_default().trim_start_matches('/');
    if name == ".build" {
        return Response::from_string(build.to_string());
    }
    let is_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    let path = book.join(name);
    let path = if path.is_dir() { path.join("index.html") } else { path };
    let Some(mut body) = is_inside.then(|| std::fs::read(&path).ok()).flatten() else {
        return Response::from_string("The book has no such page.").with_status_code(404);
    };
    let kind = mime_guess::from_path(&path).first_or_octet_stream();
    if kind == mime_guess::mime::TEXT_HTML {
        body.extend(RELOAD.replace("BUILD", &build.to_string()).bytes());
    }
    Response::from_data(body)
        .with_header(Header::from_bytes("Content-Type", kind.as_ref()).expect("it is ASCII"))
}
