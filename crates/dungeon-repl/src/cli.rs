//! The command line's grammar.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Args, ColorChoice, Parser, Subcommand};
use dungeon_script::{CheckJob, Settings, SolveJob, SolveOutput};
use serde_json::Value;

const AFTER_HELP: &str = "\
With no command, dungeon opens its shell, or runs standard input as a script if that is not a
terminal. `dungeon FILE.rhai` runs a file.

Start with:  dungeon run tour";

/// A scriptable workbench for grid survival puzzles
#[derive(Debug, Parser)]
#[command(name = "dungeon", version, after_help = AFTER_HELP)]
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
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true, value_parser = seed)]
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
        shard: Option<(NonZeroUsize, NonZeroUsize)>,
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

#[derive(Debug, Args)]
pub(crate) struct Check {
    /// A solution as typed into the judge: .py, .cpp, .java, .js or .rs
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,
    /// Or a program that reads a case on each line as JSON, and writes an answer on each line
    #[arg(last = true)]
    command: Vec<String>,
    /// The problem, where the function's name does not tell [default: dungeon]
    #[arg(long)]
    problem: Option<String>,
    /// How many cases to run [default: 3000]
    #[arg(long, value_name = "N")]
    cases: Option<String>,
    /// Seconds for each case [default: 2]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<String>,
    /// The most rows and columns of a case [default: the judge's]
    #[arg(long, value_name = "N")]
    max_size: Option<String>,
    /// Run the puzzles in this file, and no others
    #[arg(long, value_name = "FILE")]
    puzzles: Option<String>,
    /// Print the report as a JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Debug, Args)]
pub(crate) struct Solve {
    /// JSON, CSV, a table, source code or a problem's page; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
    /// dungeon, safe_walk, min_path_sum or unique_paths
    #[arg(long)]
    problem: Option<String>,
    /// right_down or four
    #[arg(long)]
    moves: Option<String>,
    /// The first cell, counted from 0
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    start: Option<String>,
    /// The last cell
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    goal: Option<String>,
    /// Ask whether this much health is enough
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    health: Option<String>,
    /// The least health that counts as alive: 1 or 0
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    floor: Option<String>,
    /// Allow no longer route
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_moves: Option<String>,
    /// The layout of a text without brackets: table, sized or digits
    #[arg(long)]
    format: Option<String>,
    /// Print the answers alone, a line each
    #[arg(short, long, group = "output")]
    quiet: bool,
    /// Print a JSON object on a line for each puzzle
    #[arg(long, group = "output")]
    json: bool,
    /// Explain each answer step by step
    #[arg(long, group = "output")]
    trace: bool,
    /// Save the explanation as a page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Cli {
    /// Reads the command line, and takes `dungeon FILE` as `dungeon run FILE`.
    pub(crate) fn from_environment() -> Self {
        let mut words: Vec<OsString> = std::env::args_os().collect();
        Self::try_parse_from(&words).unwrap_or_else(|error| {
            let file = match error.get(ContextKind::InvalidSubcommand) {
                Some(ContextValue::String(word))
                    if error.kind() == ErrorKind::InvalidSubcommand && is_script(word) =>
                {
                    word
                }
                _ => error.exit(),
            };
            let at = words.iter().position(|word| word == file.as_str()).unwrap_or(1);
            words.insert(at, "run".into());
            Self::parse_from(words)
        })
    }
}

/// A script that is run by its `#!` line need not end in `.rhai`.
fn is_script(word: &str) -> bool {
    let mut opening = [0; 2];
    let read = std::fs::File::open(word)
        .and_then(|mut file| std::io::Read::read_exact(&mut file, &mut opening));
    word.ends_with(".rhai") || read.is_ok() && opening == *b"#!"
}

impl Cli {
    pub(crate) fn settings(&self) -> Settings {
        let Common { seed, threads, max_memory, .. } = self.common;
        let mut settings = Settings::default();
        (settings.seed, settings.threads, settings.max_memory) = (seed, threads, max_memory);
        settings.bundled = crate::bundled::SCRIPTS;
        if let Some(Command::Run { shard, .. }) = self.command {
            settings.shard = shard;
        }
        settings
    }
}

impl Solve {
    pub(crate) fn job(&self) -> SolveJob {
        let mut job = SolveJob::default();
        job.options = options([
            ("problem", &self.problem),
            ("moves", &self.moves),
            ("start", &self.start),
            ("goal", &self.goal),
            ("health", &self.health),
            ("floor", &self.floor),
            ("max_moves", &self.max_moves),
            ("format", &self.format),
        ]);
        job.output = match (self.quiet, self.json, self.trace) {
            (true, ..) => SolveOutput::Answer,
            (_, true, _) => SolveOutput::Json,
            (.., true) => SolveOutput::Trace,
            _ => SolveOutput::Drawing,
        };
        job.html.clone_from(&self.html);
        job.is_one_of_several = self.files.len() > 1;
        job
    }
}

impl Check {
    pub(crate) fn job(&self) -> CheckJob {
        let mut job = CheckJob::default();
        (job.file, job.command, job.json) = (self.file.clone(), self.command.clone(), self.json);
        job.options = options([
            ("problem", &self.problem),
            ("cases", &self.cases),
            ("timeout", &self.timeout),
            ("max_size", &self.max_size),
        ]);
        job.options.insert("puzzles".to_owned(), self.puzzles.clone().into());
        job
    }
}

/// Flags as the map that a script would pass, so that one piece of code checks both.
fn options<const N: usize>(flags: [(&str, &Option<String>); N]) -> serde_json::Map<String, Value> {
    let value = |text: &str| {
        let list = format!("[{}]", text.trim_matches(['[', ']']));
        serde_json::from_str(if text.contains(',') { &list } else { text })
            .unwrap_or_else(|_| text.into())
    };
    flags
        .into_iter()
        .filter_map(|(key, text)| Some((key.to_owned(), value(text.as_ref()?))))
        .collect()
}

/// As in `seed(n)`, a negative seed stands for its bits.
fn seed(text: &str) -> Result<u64, &'static str> {
    text.parse()
        .or_else(|_| text.parse().map(i64::cast_unsigned))
        .map_err(|_| "expected a whole number")
}

fn shard(text: &str) -> Result<(NonZeroUsize, NonZeroUsize), &'static str> {
    let pair = text
        .split_once('/')
        .and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()));
    pair.filter(|(number, count)| number <= count).ok_or("expected such as 2/8, counted from 1")
}

fn bytes(text: &str) -> Result<usize, &'static str> {
    let text = text.to_uppercase();
    let unit_at = text.find(char::is_alphabetic).unwrap_or(text.len());
    let unit = text[unit_at..].trim_end_matches('B').trim_end_matches('I');
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit);
    match (text[..unit_at].trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => {
            Ok((number * 1024f64.powi(power as i32)) as usize)
        }
        _ => Err("expected a size such as 500M or 8G"),
    }
}
