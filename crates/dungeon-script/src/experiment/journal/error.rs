use std::io;
use std::path::PathBuf;

use crate::files::reason;

const WAY_OUT: &str = "choose another folder, or remove that one";

#[derive(Debug, thiserror::Error)]
pub(crate) enum JournalError {
    #[error("cannot use the journal {folder}: {}", reason(cause))]
    Io { folder: PathBuf, cause: io::Error },
    #[error("the journal {folder} was made by something else, or is damaged; {WAY_OUT}")]
    Damaged { folder: PathBuf },
    #[error(
        "the journal {folder} was made in format version {version}, which this release cannot \
         read; {WAY_OUT}"
    )]
    OtherVersion { folder: PathBuf, version: u64 },
    #[error(
        "the journal {folder} was made by another script, or before this one was changed; undo \
         the change to use its trials, {WAY_OUT}"
    )]
    OtherScript { folder: PathBuf },
    #[error("the journal {folder} was made with other arguments, {arguments}; {WAY_OUT}")]
    OtherArguments { folder: PathBuf, arguments: String },
    #[error(
        "the journal {folder} was made with the seed {seed}; run with --seed {seed} or \
         seed({seed}), or choose another folder"
    )]
    OtherSeed { folder: PathBuf, seed: i64 },
    #[error(
        "the journal {folder} was made at another point of the random stream (to go back to its \
         start, call seed({seed})); {WAY_OUT}"
    )]
    OtherPoint { folder: PathBuf, seed: i64 },
    #[error(
        "the journal {folder} was made with other params, trials or captured values; {WAY_OUT}"
    )]
    OtherInputs { folder: PathBuf },
}
