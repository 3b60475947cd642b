//! The command line's grammar.

mod check;
mod solve;
mod values;

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;

pub(crate) use check::Check;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Args, ColorChoice, Parser, Subcommand};
use dungeon_script::{Settings, Shard};
pub(crate) use solve::Solve;

use self::values::{bytes, seed, shard};
use crate::bundled::SCRIPTS;

const AFTER_HELP: &str = "\
With no command, dungeon opens its shell, or runs standard input as a script if that is not a
terminal. `dungeon FILE.rhai` runs a file.

Start with:  dungeon run tour";

/// A scriptable workbench for grid survival puzzles
#[derive(Debug, Parser)]
#[command(name = "dungeon", version, propagate_version = true, after_help = AFTER_HELP)]
pub(crate) struct Cli {
    /// Run this code and print its value
    #[arg(short, long = "eval", value_name = "CODE", allow_hyphen_values = true)]
    pub(crate) evaluate: Option<String>,

    #[command(subcommand)]
    pub(crate) command: Option<Command>,

    #[command(flatten)]
    pub(crate) common: Common,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Options for every command")]
pub(crate) struct Common {
    /// Seed the random stream, to repeat a run
    #[arg(long, global = true, value_name = "N", value_parser = seed)]
    #[arg(allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Threads for sweeps [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// Stop a script that holds more than this, such as 500M or 8G [default: 4G]
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes)]
    max_memory: Option<usize>,

    /// When to use colour; `auto` heeds NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub(crate) color: ColorChoice,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Run a script: a file, or by name from ./scripts or the bundled ones
    Run {
        /// A path, or a name from `dungeon scripts`
        script: String,
        /// What the script reads with `arg`
        #[arg(value_name = "NAME=VALUE")]
        arguments: Vec<String>,
        /// Run share I of N of the first unfinished sweep into its journal, and stop there
        #[arg(long, value_name = "I/N", value_parser = shard)]
        shard: Option<Shard>,
    },
    /// List the scripts, or print the source of one
    Scripts {
        /// The script to print
        name: Option<String>,
    },
    /// Solve every puzzle in the input, and draw its route
    Solve(Box<Solve>),
    /// Test a solution, shrink the case that it fails, and name the mistake
    Check(Box<Check>),
}

impl Cli {
    /// Reads the command line, and takes `dungeon FILE` as `dungeon run FILE`.
    pub(crate) fn from_environment() -> Self {
        let mut words: Vec<OsString> = std::env::args_os().collect();
        Self::try_parse_from(&words).unwrap_or_else(|error| {
            let file = unknown_command(&error).filter(|word| is_script(word));
            let Some(file) = file else { error.exit() };
            let at = words.iter().position(|word| word == file).unwrap_or(1);
            words.insert(at, "run".into());
            Self::parse_from(words)
        })
    }

    pub(crate) fn settings(&self) -> Settings {
        let Common { seed, threads, max_memory, .. } = self.common;
        let shard = if let Some(Command::Run { shard, .. }) = self.command { shard } else { None };
        Settings::default()
            .seed(seed)
            .threads(threads)
            .max_memory(max_memory)
            .shard(shard)
            .bundled(SCRIPTS)
    }
}

fn unknown_command(error: &clap::Error) -> Option<&str> {
    match (error.kind(), error.get(ContextKind::InvalidSubcommand)?) {
        (ErrorKind::InvalidSubcommand, ContextValue::String(word)) => Some(word),
        _ => None,
    }
}

/// A script that is run by its `#!` line need not end in `.rhai`.
fn is_script(word: &str) -> bool {
    let mut opening = [0; 2];
    let read = File::open(word).and_then(|mut file| file.read_exact(&mut opening));
    word.ends_with(".rhai") || read.is_ok() && opening == *b"#!"
}

/// The flags that were given, by the keys that a script would use, so that one
/// piece of code checks both.
fn given<'a>(
    flags: impl IntoIterator<Item = (&'a str, &'a Option<String>)>,
) -> impl Iterator<Item = (&'a str, &'a str)> {
    flags.into_iter().filter_map(|(key, text)| Some((key, text.as_deref()?)))
}
