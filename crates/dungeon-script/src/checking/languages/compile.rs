//! The temporary folder in which a solution is built.

use std::ffi::OsString;
use std::fs;
use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use dungeon_core::{Interrupt, Interrupted, decode};

use crate::checking::CheckError;
use crate::checking::group::Group;

pub(super) struct Workshop<'a> {
    pub(super) folder: &'a Path,
    pub(super) interrupt: &'a dyn Interrupt,
}

/// A tool that has been started, and the file that takes what it says.
pub(super) struct Tool(Group, fs::File);

impl Workshop<'_> {
    /// Gives its whole path.
    pub(super) fn write(&self, name: &str, text: &str) -> Result<OsString, CheckError> {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.folder))?;
        fs::write(&path, text)?;
        Ok(path.into())
    }

    pub(super) fn path(&self, name: &str) -> OsString {
        self.folder.join(name).into()
    }

    pub(super) fn start(&self, words: &[OsString]) -> Result<Tool, CheckError> {
        self.start_in(self.folder, words)
    }

    fn start_in(&self, folder: &Path, words: &[OsString]) -> Result<Tool, CheckError> {
        let (mut command, log) = (Command::new(&words[0]), tempfile::tempfile_in(self.folder)?);
        command.args(&words[1..]).current_dir(folder);
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?);
        Ok(Tool(Group::spawn(&mut command)?, log))
    }

    /// What the tool said, as an error if it failed.
    pub(super) fn wait(
        &self,
        Tool(mut group, mut log): Tool,
    ) -> Result<Result<String, String>, CheckError> {
        loop {
            match group.child.try_wait()? {
                Some(status) => {
                    let mut bytes = Vec::new();
                    log.rewind().and_then(|()| log.read_to_end(&mut bytes))?;
                    return Ok(if status.success() {
                        Ok(decode(&bytes).text)
                    } else {
                        Err(decode(&bytes).text)
                    });
                }
                None if self.interrupt.should_stop() => return Err(Interrupted.into()),
                None => std::thread::sleep(Duration::from_millis(5)),
            }
        }
    }

    pub(super) fn compile(&self, words: &[OsString]) -> Result<(), CheckError> {
        let output = |log: String| {
            let lines =
                log.lines().filter(|line| !line.starts_with("In file included from harness"));
            Vec::from_iter(lines.take(30)).join("\n")
        };
        self.wait(self.start(words)?)?
            .map(drop)
            .map_err(|log| CheckError::Compile { file: String::new(), output: output(log) })
    }

    /// What a tool says if it is there and succeeds. It runs where we do, since a manager of versions
    /// chooses by the folder.
    pub(super) fn probe(&self, words: &[OsString]) -> Result<Option<String>, CheckError> {
        match self.start_in(Path::new("."), words) {
            Err(CheckError::MissingTool { .. }) => Ok(None),
            tool => Ok(self.wait(tool?)?.ok()),
        }
    }
}
