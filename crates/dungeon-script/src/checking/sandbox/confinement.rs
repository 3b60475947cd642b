//! Confinement with Landlock, which Linux offers to any user.
//!
//! A thread that restricts itself passes the restriction on to the programs that it starts, and
//! the other threads keep their rights. So each program is started from a thread made for it.

use std::path::PathBuf;
use std::process::{Child, Command};
use std::{io, panic, thread};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::process::{Pid, Resource, Rlimit, prlimit};

/// The version of Landlock whose restrictions are used, as far as the kernel has them.
const VERSION: ABI = ABI::V10;
const DEVICES: [&str; 4] = ["/dev/null", "/dev/random", "/dev/urandom", "/dev/zero"];
/// This keeps an endless loop that writes a file from filling the disk.
const LARGEST_FILE: u64 = 512 << 20;

/// What this system cannot prevent a program from doing, if anything.
pub(in crate::checking) fn shortfall() -> Option<&'static str> {
    let required = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    if required().handle_access(AccessFs::from_all(ABI::V1)).is_err() {
        Some("read and change your files, and use the network")
    } else if required().handle_access(AccessFs::Truncate).is_err() {
        Some("empty your files, and use the network")
    } else if required().handle_access(AccessNet::from_all(ABI::V4)).is_err() {
        Some("use the network")
    } else {
        None
    }
}

pub(super) fn spawn(
    command: &mut Command,
    readable: &[PathBuf],
    writable: &[PathBuf],
) -> io::Result<Child> {
    let child = thread::scope(|scope| {
        let starter = thread::Builder::new().spawn_scoped(scope, || {
            restrict_this_thread(readable, writable).map_err(io::Error::other)?;
            command.spawn()
        })?;
        starter.join().unwrap_or_else(|fault| panic::resume_unwind(fault))
    })?;
    let limit = Rlimit { current: Some(LARGEST_FILE), maximum: Some(LARGEST_FILE) };
    // This fails only if the program has ended, or has a lower limit already.
    let _ = prlimit(Some(Pid::from_child(&child)), Resource::Fsize, limit);
    Ok(child)
}

fn restrict_this_thread(readable: &[PathBuf], writable: &[PathBuf]) -> Result<(), RulesetError> {
    Ruleset::default()
        .handle_access(AccessFs::from_all(VERSION))?
        .handle_access(AccessNet::from_all(VERSION))?
        .scope(Scope::from_all(VERSION))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(VERSION)))?
        .add_rules(path_beneath_rules(writable, AccessFs::from_all(VERSION)))?
        .add_rules(path_beneath_rules(DEVICES, AccessFs::from_all(VERSION)))?
        .restrict_self()?;
    Ok(())
}
