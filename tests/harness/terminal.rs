//! The shell, in a pseudo-terminal.

use std::time::{Duration, Instant};

use rexpect::process::{Signal, WaitStatus};
use rexpect::reader::Options;
use rexpect::session::{PtySession, spawn_with_options};

use super::{BINARY, Folder};

const PATIENCE_MS: u64 = 60_000;

pub(crate) struct Shell {
    pub(crate) pty: PtySession,
    is_plain: bool,
}

impl Shell {
    /// With line editing, as in a real terminal.
    pub(crate) fn editing(folder: &Folder, arguments: &[&str]) -> Self {
        Self::open(folder, "xterm", arguments)
    }

    /// Without it, so that all that comes back is output.
    pub(crate) fn plain(folder: &Folder, arguments: &[&str]) -> Self {
        Self::open(folder, "dumb", arguments)
    }

    fn open(folder: &Folder, kind: &str, arguments: &[&str]) -> Self {
        let mut shell = Self::start(folder, kind, arguments);
        shell.wait_for(">> ");
        shell
    }

    /// Any command, without waiting for a prompt.
    pub(crate) fn start(folder: &Folder, kind: &str, arguments: &[&str]) -> Self {
        let mut command = folder.command(BINARY);
        command.args(arguments).env("TERM", kind).env("XDG_DATA_HOME", folder.path(".data"));
        command.env("XDG_CONFIG_HOME", folder.path(".config")).env("VISUAL", "sh editor.sh");
        if cfg!(target_os = "macos") {
            command.env("HOME", folder.path(".data"));
        }
        let pty =
            spawn_with_options(command, Options::new().timeout_ms(Some(PATIENCE_MS))).unwrap();
        Self { pty, is_plain: kind == "dumb" }
    }

    pub(crate) fn type_keys(&mut self, keys: &str) {
        self.pty.send(keys).unwrap();
        self.pty.flush().unwrap();
    }

    /// All that comes before `text`.
    #[track_caller]
    pub(crate) fn wait_for(&mut self, text: &str) -> String {
        // The crate's own wait looks only ten times a second, and there are hundreds of waits.
        let began = Instant::now();
        let mut read = Vec::new();
        while !read.ends_with(text.as_bytes()) {
            if let Some(byte) = self.pty.try_read() {
                read.push(byte as u8);
            } else if began.elapsed() < Duration::from_millis(PATIENCE_MS) {
                std::thread::sleep(Duration::from_millis(1));
            } else {
                panic!("{text:?} never came after:\n{}", String::from_utf8_lossy(&read));
            }
        }
        String::from_utf8_lossy(&read[..read.len() - text.len()]).replace('\r', "")
    }

    /// Types `keys` and Enter, and returns what is printed before the next prompt.
    #[track_caller]
    pub(crate) fn enter(&mut self, keys: &str) -> String {
        self.type_keys(&format!("{keys}\n"));
        if self.is_plain {
            return self.wait_for(">> ").trim_start_matches(".. ").trim_end().to_owned();
        }
        // The editor turns bracketed paste off as it hands over a line, and on at the next prompt.
        self.wait_for("\x1b[?2004l");
        self.output()
    }

    #[track_caller]
    pub(crate) fn output(&mut self) -> String {
        self.wait_for("\x1b[?2004h").trim_matches('\n').to_owned()
    }

    #[track_caller]
    pub(crate) fn paste(&mut self, text: &str) -> String {
        self.enter(&format!("\x1b[200~{text}\x1b[201~"))
    }
}

/// The crate's own way to end it sleeps a tenth of a second.
impl Drop for Shell {
    fn drop(&mut self) {
        let process = self.pty.process_mut();
        if process.status() == Some(WaitStatus::StillAlive)
            && process.signal(Signal::SIGKILL).is_ok()
        {
            _ = process.wait();
        }
    }
}
