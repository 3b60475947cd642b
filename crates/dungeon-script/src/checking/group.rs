//! A process that cannot outlive us, nor can its children.

use std::ffi::OsString;
use std::io;
use std::process::{Child, Command};

use super::CheckError;
use super::sandbox::Sandbox;

/// A command for a program and its arguments, with the sandbox's environment if there is one.
pub(super) fn command(words: &[OsString], sandbox: Option<&Sandbox>) -> Command {
    let mut command = match sandbox {
        Some(sandbox) => sandbox.command(&words[0]),
        None => Command::new(&words[0]),
    };
    command.args(&words[1..]);
    command
}

fn start(command: &mut Command, sandbox: Option<&Sandbox>) -> io::Result<Child> {
    match sandbox {
        Some(sandbox) => sandbox.spawn(command),
        None => command.spawn(),
    }
}

pub(super) struct Group {
    pub(super) child: Child,
    /// Leads the process group, and kills it when its input closes. That happens however we end,
    /// even by `kill -9`.
    keeper: Option<Child>,
}

impl Group {
    pub(super) fn spawn(
        command: &mut Command,
        sandbox: Option<&Sandbox>,
    ) -> Result<Self, CheckError> {
        let tool = command.get_program().to_string_lossy().into_owned();
        Self::try_spawn(command, sandbox).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound if !tool.contains(['/', '\\']) => {
                CheckError::MissingTool { tool }
            }
            _ => CheckError::Start { tool, cause },
        })
    }

    #[cfg(unix)]
    fn try_spawn(command: &mut Command, sandbox: Option<&Sandbox>) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;
        let mut keeper = Command::new("/bin/sh");
        keeper.args(["-c", "read _; kill -KILL 0"]).process_group(0);
        let mut keeper =
            keeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        match start(command.process_group(keeper.id() as i32), sandbox) {
            Ok(child) => Ok(Self { child, keeper: Some(keeper) }),
            Err(error) => keeper.wait().and(Err(error)),
        }
    }

    #[cfg(not(unix))]
    fn try_spawn(command: &mut Command, sandbox: Option<&Sandbox>) -> io::Result<Self> {
        Ok(Self { child: start(command, sandbox)?, keeper: None })
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Waiting closes the keeper's input. These fail only if the process is already gone.
        let _ = self.keeper.as_mut().map(Child::wait);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
