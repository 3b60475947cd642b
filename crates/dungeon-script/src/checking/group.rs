//! A process that cannot outlive us, nor can its children.

use std::io;
use std::process::{Child, Command};

use super::CheckError;

pub(super) struct Group {
    pub(super) child: Child,
    /// Leads the process group, and kills it when its input closes. That happens however we end,
    /// even by `kill -9`.
    keeper: Option<Child>,
}

impl Group {
    pub(super) fn spawn(command: &mut Command) -> Result<Self, CheckError> {
        let tool = command.get_program().to_string_lossy().into_owned();
        Self::try_spawn(command).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound if !tool.contains(['/', '\\']) => {
                CheckError::MissingTool { tool }
            }
            _ => CheckError::Start { tool, cause },
        })
    }

    #[cfg(unix)]
    fn try_spawn(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;
        let mut keeper = Command::new("/bin/sh");
        keeper.args(["-c", "read _; kill -KILL 0"]).process_group(0);
        let mut keeper =
            keeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        match command.process_group(keeper.id() as i32).spawn() {
            Ok(child) => Ok(Self { child, keeper: Some(keeper) }),
            Err(error) => keeper.wait().and(Err(error)),
        }
    }

    #[cfg(not(unix))]
    fn try_spawn(command: &mut Command) -> io::Result<Self> {
        Ok(Self { child: command.spawn()?, keeper: None })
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
