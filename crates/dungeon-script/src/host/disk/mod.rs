//! Reading and writing the user's files.

mod changes;
mod draft;
mod read;
mod watched;
mod write;

use std::io;
use std::path::{Path, PathBuf};

use dungeon_core::ReadError;

use super::reason;

pub(crate) use changes::Changes;
pub use draft::remove_drafts;
pub(crate) use draft::{Draft, new_file_in};
pub(crate) use read::{STDIN_NAME, copy_ordinary, matching, name_of, read_bytes, read_text};
pub(crate) use watched::write_watched;
pub(crate) use write::save;

pub(crate) type Cause = Box<dyn std::error::Error + Send + Sync>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum FileError {
    #[error("cannot read {name}: {}", reason(cause))]
    Read { name: String, cause: io::Error },
    #[error(
        "this is a grid, where a file's name is needed; pipe it: echo '[[…]]' | dungeon solve -"
    )]
    GridAsName,
    #[error("cannot write {name}: {}", reason(cause))]
    Write { name: String, cause: io::Error },
    #[error("{name} is past the limit of 2 GiB for an input file")]
    TooLarge { name: String },
    #[error("{name}: some of this is not UTF-8; save the file as UTF-8")]
    Undecodable { name: String },
    #[error("{name}: {cause}")]
    Content { name: String, cause: ReadError },
    #[error("{name}: {cause}")]
    Binary { name: String, cause: Cause },
    #[error("`{pattern}` is not a valid glob pattern: {}", cause.msg)]
    Pattern { pattern: String, cause: glob::PatternError },
}

/// `path` with a leading `~` as the home folder, which no shell has done for a script.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}
