//! Runs the compiler and gdb, so that Ctrl-C or `kill` leaves nothing of them behind.
//!
//! Each runs in a session of its own. A signal then reaches `isel` alone, where otherwise gdb would
//! hand the terminal to the compiler, and the session's members can all be found afterwards.

use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

#[cfg(unix)]
pub use unix::Signals;

const POLL: Duration = Duration::from_millis(2);

/// Runs `command` to its end. If a signal comes first, it is stopped, and the error is
/// [`io::ErrorKind::Interrupted`].
pub fn output(command: &mut Command) -> io::Result<Output> {
    // These files have no names, and unlike pipes they need not be read while the command runs.
    let (out, err) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdout(out.try_clone()?).stderr(err.try_clone()?);
    Signals::isolate(command);
    let mut child = command.spawn()?;
    let status = loop {
        if Signals::came() {
            Signals::stop(&mut child, false)?;
            return Err(io::ErrorKind::Interrupted.into());
        }
        match child.try_wait()? {
            Some(status) => break status,
            None => std::thread::sleep(POLL),
        }
    };
    let read = |mut file: std::fs::File| {
        let mut bytes = Vec::new();
        file.rewind().and_then(|()| file.read_to_end(&mut bytes)).map(|_| bytes)
    };
    Ok(Output { status, stdout: read(out)?, stderr: read(err)? })
}

/// A debugger that is given commands as it runs. Our own standard input is its descriptor 9.
pub struct Dialogue {
    child: Child,
    lines: Receiver<String>,
}

impl Dialogue {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
        Signals::isolate(&mut command);
        pass_input(&mut command)?;
        let (child, (sender, lines)) = (command.spawn()?, mpsc::channel());
        std::thread::spawn(move || {
            let mut lines = BufReader::new(reader).split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
        });
        Ok(Self { child, lines })
    }

    /// Writes `text`, and gives the lines that come back before the line `end`.
    pub fn ask(&mut self, text: &str, end: &str) -> io::Result<String> {
        self.child.stdin.as_mut().expect("it is piped").write_all(text.as_bytes())?;
        let mut said = String::new();
        while !Signals::came() {
            match self.lines.recv_timeout(POLL) {
                Ok(line) if line == end => return Ok(said),
                Ok(line) => said += &(line + "\n"),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(io::Error::other(said)),
            }
        }
        Err(io::ErrorKind::Interrupted.into())
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        // A compiler that is held at a breakpoint could not act on a signal.
        let _ = self.child.stdin.take().map(|mut input| input.write_all(b"delete\ncontinue\n"));
        let _ = Signals::stop(&mut self.child, true);
    }
}

#[cfg(unix)]
fn pass_input(command: &mut Command) -> io::Result<()> {
    use std::os::fd::{AsFd, AsRawFd};
    use std::os::unix::process::CommandExt;
    let input = io::stdin().as_fd().try_clone_to_owned()?;
    // SAFETY: `dup2` and `fcntl` may be called between `fork` and `exec`.
    unsafe {
        command.pre_exec(move || {
            match (libc::dup2(input.as_raw_fd(), 9), libc::fcntl(9, libc::F_SETFD, 0)) {
                (-1, _) | (_, -1) => Err(io::Error::last_os_error()),
                _ => Ok(()),
            }
        });
    }
    Ok(())
}

#[cfg(not(unix))]
fn pass_input(_: &mut Command) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(unix)]
mod unix {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::sync::atomic::{AtomicI32, Ordering};
    use std::time::{Duration, Instant};

    use libc::{SIG_IGN, SIGKILL, SIGTERM, c_int, pid_t, sighandler_t};

    /// How long a compiler has to remove its half-written output.
    const GRACE: Duration = Duration::from_secs(5);

    static RECEIVED: AtomicI32 = AtomicI32::new(0);

    extern "C" fn receive(signal: c_int) {
        RECEIVED.store(signal, Ordering::Relaxed);
    }

    /// While it lives, a signal to stop is only noted. When it is dropped, that signal ends `isel`.
    pub struct Signals([(c_int, sighandler_t); 4]);

    impl Signals {
        pub fn defer() -> Self {
            Self([libc::SIGINT, SIGTERM, libc::SIGHUP, libc::SIGQUIT].map(|signal| {
                // SAFETY: the handler only stores to an atomic.
                let before = unsafe { libc::signal(signal, receive as *const () as sighandler_t) };
                if before == SIG_IGN {
                    // SAFETY: this puts back what `nohup` asked for.
                    unsafe { libc::signal(signal, SIG_IGN) };
                }
                (signal, before)
            }))
        }

        pub(super) fn came() -> bool {
            RECEIVED.load(Ordering::Relaxed) != 0
        }

        pub(super) fn isolate(command: &mut Command) {
            // SAFETY: `setsid` may be called between `fork` and `exec`.
            unsafe {
                command.pre_exec(|| match libc::setsid() {
                    -1 => Err(io::Error::last_os_error()),
                    _ => Ok(()),
                });
            }
        }

        /// Asks the session of `leader` to end, and then makes it. A debugger is not asked: it must
        /// stay to pass the signal on, or the compiler could not tidy up.
        pub(super) fn stop(leader: &mut Child, is_debugger: bool) -> io::Result<()> {
            let (session, start) = (leader.id() as pid_t, Instant::now());
            let mut asked = if is_debugger { vec![session] } else { vec![] };
            while start.elapsed() < GRACE {
                let mut left = members(session);
                if leader.try_wait()?.is_none() && !is_debugger {
                    left.push(session);
                }
                if left.is_empty() {
                    break;
                }
                // A second signal would cut the first one's handler short.
                left.retain(|process| !asked.contains(process));
                left.iter().for_each(|&process| send(process, SIGTERM));
                asked.extend(left);
                std::thread::sleep(super::POLL);
            }
            send(-session, SIGKILL);
            members(session).into_iter().for_each(|process| send(process, SIGKILL));
            leader.wait().map(drop)
        }
    }

    impl Drop for Signals {
        fn drop(&mut self) {
            for (signal, before) in self.0 {
                // SAFETY: this puts back what was there.
                unsafe { libc::signal(signal, before) };
            }
            if Self::came() {
                // SAFETY: it has no precondition.
                unsafe { libc::raise(RECEIVED.load(Ordering::Relaxed)) };
            }
        }
    }

    fn send(process: pid_t, signal: c_int) {
        // SAFETY: it has no precondition. It fails only if the process has gone already.
        unsafe { libc::kill(process, signal) };
    }

    /// The living processes of a session, but for its leader. Only Linux lists them.
    fn members(session: pid_t) -> Vec<pid_t> {
        let member = |entry: std::fs::DirEntry| {
            let process: pid_t = entry.file_name().to_str()?.parse().ok()?;
            let stat = std::fs::read_to_string(entry.path().join("stat")).ok()?;
            // After the name come the state, the parent, the group and the session.
            let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').take(4).collect();
            let is_member = fields[0] != "Z" && fields.get(3)?.parse() == Ok(session);
            (is_member && process != session).then_some(process)
        };
        std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(member).collect()
    }
}

/// Elsewhere Ctrl-C reaches every process of the console, and gdb is not used.
#[cfg(not(unix))]
pub struct Signals;

#[cfg(not(unix))]
impl Signals {
    pub fn defer() -> Self {
        Self
    }

    fn came() -> bool {
        false
    }

    fn isolate(_: &mut Command) {}

    fn stop(child: &mut std::process::Child, _: bool) -> io::Result<()> {
        child.kill()
    }
}
