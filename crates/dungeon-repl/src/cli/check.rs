//! `dungeon check` and `dungeon grade`, which take the same flags.

use std::path::PathBuf;

use clap::Args;
use dungeon_script::CheckJob;
use serde::Serialize;

use super::solve::Rules;
use super::with_options;

#[derive(Debug, Args)]
pub(crate) struct Check {
    /// A solution as typed into LeetCode: .py, .cpp, .java, .js or .rs. Several files or a folder
    /// give a table
    #[arg(required_unless_present = "command", conflicts_with = "command", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Or a program that reads a case on each line as JSON, and writes an answer on each line
    #[arg(last = true)]
    command: Vec<String>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Debug, Args)]
pub(crate) struct Grade {
    /// A folder with a file or a subfolder for each student, or an unpacked export from Canvas,
    /// Moodle or the like
    folder: PathBuf,
    /// Write grades.csv here, and a report for each student. No file is replaced
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Debug, Args, Serialize)]
struct Flags {
    /// The function to call, or Class.function
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// The solution is a whole program, which reads `rows cols` (and `health`) and then the rows
    #[arg(long = "stdin", num_args = 0, default_missing_value = "stdin")]
    io: Option<String>,
    /// How many cases to run [default: 3000, or 300 with --stdin]
    #[arg(long, value_name = "N")]
    cases: Option<String>,
    /// Seconds for each case [default: 2]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<String>,
    /// The greatest number of rows and of columns in a case [default: LeetCode's]
    #[arg(long, value_name = "N")]
    max_size: Option<String>,
    /// Run the puzzles in this file, and no others
    #[arg(long, value_name = "FILE")]
    puzzles: Option<String>,
    /// Use the puzzles' own expected answers instead of solving them
    #[arg(long, num_args = 0, default_missing_value = "true", requires = "puzzles")]
    trust_expected: Option<String>,
    /// Print each report as a JSON object on a line
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "The problem, and the rules of a variant")]
    #[serde(flatten)]
    rules: Rules,
}

impl Check {
    pub(crate) fn job(&self) -> CheckJob {
        let job = match &self.files[..] {
            [] => CheckJob::command(self.command.clone()),
            [file] if !file.is_dir() => CheckJob::file(file),
            _ => CheckJob::files(self.files.clone()),
        };
        self.flags.set(job)
    }
}

impl Grade {
    pub(crate) fn job(&self) -> CheckJob {
        self.flags.set(CheckJob::class(self.folder.clone(), self.out.clone()))
    }
}

impl Flags {
    fn set(&self, job: CheckJob) -> CheckJob {
        with_options(job.json(self.json), self, CheckJob::option)
    }
}
