//! The `isel` binary: the library's commands, connected to a terminal.

mod dump;
mod lsp;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::mem::ManuallyDrop;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressDrawTarget};
use isel::{Cache, Disk, Host, SmtSolver, Status, Style};

fn main() -> ExitCode {
    // glibc otherwise asks the kernel for a thread's heap a few pages at a time.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it only sets a number, and no other thread has started.
    unsafe {
        libc::mallopt(libc::M_TOP_PAD, 16 << 20);
    }
    match run() {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: cannot write the result: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> io::Result<Status> {
    let wants_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never
        && AutoStream::choice(&io::stderr()) != ColorChoice::Never;
    let style = if wants_colour { Style::Coloured } else { Style::Plain };

    let mut out = BufWriter::with_capacity(1 << 16, UntilClosed(Some(io::stdout().lock())));
    let mut err = UntilClosed(Some(io::stderr()));

    let args: Vec<_> = std::env::args_os().skip(1).collect();
    let spinner = spinner();
    let progress = |stage: Option<&str>| match stage {
        Some(stage) => spinner.set_message(stage.to_owned()),
        None => spinner.finish_and_clear(),
    };

    // The process is about to end, and freeing a large backend piece by piece takes a while.
    let (disk, cache) = (Disk::default(), ManuallyDrop::new(Cache::default()));
    let host = Host::new(&disk, &mut out, &mut err).with_style(style).with_progress(&progress);
    let host = host.with_language_server(lsp::serve);
    let mut host =
        host.with_cache(&cache).with_solver(SmtSolver::on_path()).with_recorder(dump::record);
    let status = isel::run(args, &mut host)?;
    out.flush()?;
    Ok(status)
}

/// A stream whose reader may leave early, as `head` does. The rest is then dropped, and the command
/// still runs to its end, so that the exit status is its own.
struct UntilClosed<W>(Option<W>);

impl<W: Write> UntilClosed<W> {
    fn attempt(&mut self, write: impl FnOnce(&mut W) -> io::Result<()>) -> io::Result<()> {
        match self.0.as_mut().map_or(Ok(()), write) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.0 = None;
                Ok(())
            }
            other => other,
        }
    }
}

impl<W: Write> Write for UntilClosed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|stream| stream.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(W::flush)
    }
}

/// A spinner that shows itself on a terminal once a load has taken a second.
fn spinner() -> ProgressBar {
    let spinner = ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden());
    if io::stderr().is_terminal() {
        let (spinner, start) = (spinner.clone(), Instant::now());
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_secs(1).saturating_sub(start.elapsed()));
            if !spinner.is_finished() && !spinner.message().is_empty() {
                spinner.set_draw_target(ProgressDrawTarget::stderr());
                spinner.enable_steady_tick(Duration::from_millis(100));
            }
        });
    }
    spinner
}
