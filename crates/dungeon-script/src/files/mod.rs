//! Reading and writing the user's files.

mod changes;
mod draft;
mod greyscale;
mod load;
pub(crate) mod npy;
mod save;
mod watched;

use std::io;
use std::path::{Path, PathBuf};

pub(crate) use changes::Changes;
pub use draft::remove_drafts;
pub(crate) use draft::{Draft, new_file_in};
use dungeon_core::ReadError;
pub(crate) use load::{STDIN_NAME, copy_ordinary, load, matching, name_of, parse, read_text};
pub(crate) use save::save;
pub(crate) use watched::write_watched;

use crate::error::reason;

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// A grid from the bytes of a file. Each reader checks the size in the header before it reads the cells.
type Decoded = Result<dungeon_core::Grid, Cause>;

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
    #[error("{name}: {cause}")]
    Content { name: String, cause: ReadError },
    #[error("{name}: {cause}")]
    Binary { name: String, cause: Cause },
    #[error("`{pattern}` is not a pattern of paths: {}", cause.msg)]
    Pattern { pattern: String, cause: glob::PatternError },
}

/// `path` with a leading `~` as the home folder, which no shell has done for a script.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}
