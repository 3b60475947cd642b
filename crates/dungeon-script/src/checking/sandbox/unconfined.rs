//! What stands in for confinement on systems other than Linux.

use std::io;
use std::path::PathBuf;
use std::process::{Child, Command};

/// What this system cannot prevent a program from doing.
pub(in crate::checking) fn shortfall() -> Option<&'static str> {
    Some("read and change your files, and use the network")
}

pub(super) fn spawn(command: &mut Command, _: &[PathBuf], _: &[PathBuf]) -> io::Result<Child> {
    command.spawn()
}
