//! The command line's grammar.

mod check;
mod solve;

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;

use bytesize::ByteSize;
pub(crate) use check::{Check, Grade};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, Args, ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;
use dungeon_core::{Format, Moves, Problem};
use dungeon_script::{Settings, Shard};
use serde::Serialize;
pub(crate) use solve::{Play, Solve};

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
    /// Set the random seed, to repeat a run
    #[arg(long, global = true, value_name = "N", value_parser = seed)]
    #[arg(allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Threads for sweeps [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// Stop a script that uses more memory than this, such as 500M or 8G [default: 4G]
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes)]
    max_memory: Option<usize>,

    /// Use the trials that an older release saved in a journal, instead of computing them again
    #[arg(long, global = true)]
    reuse_journal: bool,

    /// When to use colour; `auto` respects NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub(crate) color: ColorChoice,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Run a script: a file, a script in ./scripts, or a bundled one
    Run {
        /// A path, or a name from `dungeon scripts`
        script: String,
        /// The script's arguments; `dungeon scripts NAME` shows which it takes
        #[arg(value_name = "NAME=VALUE")]
        arguments: Vec<String>,
        /// Run only part I of N of the first unfinished sweep, and save it in the sweep's journal
        #[arg(long, value_name = "I/N", value_parser = shard)]
        shard: Option<Shard>,
        /// Run it again whenever it or a file that it has read changes, until Ctrl-C
        #[arg(long)]
        watch: bool,
    },
    /// List the scripts, or print the source of one
    Scripts {
        /// The script to print
        name: Option<String>,
    },
    /// Solve every puzzle in the input, and draw its route
    Solve(Box<Solve>),
    /// Play levels in the terminal
    Play(Box<Play>),
    /// Test a solution, shrink the case that it fails, and name the mistake
    Check(Box<Check>),
    /// Grade a folder of solutions, with a row and a report for each student
    Grade(Box<Grade>),
    /// Print tab completions for your shell
    Completions {
        /// The shell to print it for
        shell: Shell,
    },
}

impl Cli {
    /// Reads the command line, and takes `dungeon FILE` as `dungeon run FILE`.
    pub(crate) fn from_environment() -> Self {
        let mut words: Vec<OsString> = std::env::args_os().collect();
        let grammar = Self::command().color(color_among(&words));
        let parse = |words: &[OsString]| {
            Self::from_arg_matches(&grammar.clone().try_get_matches_from(words)?)
        };
        parse(&words).unwrap_or_else(|error| {
            let file = unknown_command(&error).filter(|word| is_script(word));
            let Some(file) = file else { error.exit() };
            let at = words.iter().position(|word| word == file).unwrap_or(1);
            words.insert(at, "run".into());
            parse(&words).unwrap_or_else(|error| error.exit())
        })
    }

    pub(crate) fn completions(shell: Shell) -> String {
        let mut grammar = Self::command()
            .mut_subcommands(|command| command.mut_args(|arg| with_suggestions(arg, shell)));
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut grammar, "dungeon", &mut script);
        String::from_utf8_lossy(&script).trim_end().to_owned()
    }

    pub(crate) fn settings(&self) -> Settings {
        let Common { seed, threads, max_memory, .. } = self.common;
        let shard = if let Some(Command::Run { shard, .. }) = self.command { shard } else { None };
        Settings::default()
            .seed(seed)
            .threads(threads)
            .max_memory(max_memory)
            .shard(shard)
            .reuse_journal(self.common.reuse_journal)
            .bundled(SCRIPTS)
    }
}

/// Lists an argument's possible values, for completion. They are not listed for parsing, since the
/// session explains a wrong value better than clap does.
fn with_suggestions(arg: Arg, shell: Shell) -> Arg {
    let values: Vec<_> = match arg.get_id().as_str() {
        "problem" => Problem::ALL.iter().map(|problem| problem.name()).collect(),
        "moves" => Moves::names().collect(),
        "format" => Format::ALL.iter().map(|format| format.name()).collect(),
        // Only Bash still completes file names when none of the values fits.
        "script" if shell != Shell::Bash => return arg,
        "script" | "name" => SCRIPTS.iter().map(|&(name, _)| name).collect(),
        _ => return arg,
    };
    arg.value_parser(values)
}

/// Finds `--color` before parsing, since clap prints its help and its errors while it parses.
fn color_among(words: &[OsString]) -> ColorChoice {
    let words =
        words.iter().map(|word| word.to_str().unwrap_or("")).take_while(|&word| word != "--");
    let words: Vec<_> = words.flat_map(|word| word.splitn(2, '=')).collect();
    let given = words.array_windows().rfind(|[flag, _]| *flag == "--color");
    given.and_then(|[_, when]| when.parse().ok()).unwrap_or_default()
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

/// Applies each flag that was given as text, under the key that a script would use.
fn with_options<J>(mut job: J, flags: impl Serialize, option: fn(J, &str, &str) -> J) -> J {
    let serde_json::Value::Object(flags) = serde_json::json!(flags) else { return job };
    for (key, value) in &flags {
        if let Some(text) = value.as_str() {
            job = option(job, key, text);
        }
    }
    job
}

/// A negative seed is reinterpreted as unsigned, as it is by `seed(n)`.
fn seed(text: &str) -> Result<u64, &'static str> {
    let seed = text.parse().or_else(|_| text.parse().map(i64::cast_unsigned));
    seed.map_err(|_| "expected a whole number")
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let parse =
        |(number, count): (&str, &str)| Shard::new(number.parse().ok()?, count.parse().ok()?);
    text.split_once('/')
        .and_then(parse)
        .ok_or("expected a part and a count such as 2/8, where the first part is 1")
}

/// Parses a size such as `8G`. Every unit is a power of 1024, as is usual for memory.
fn bytes(text: &str) -> Result<usize, &'static str> {
    let amount = text.trim_end_matches(['b', 'B', 'i', 'I']);
    let unit = if amount.ends_with(char::is_alphabetic) { "iB" } else { "B" };
    let size = format!("{amount}{unit}").parse().ok().filter(|&ByteSize(size)| size > 0);
    size.map(|ByteSize(size)| size as usize).ok_or("expected a size such as 500M or 8G")
}
