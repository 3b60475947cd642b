//! `dungeon check`.

use std::path::PathBuf;

use clap::Args;
use dungeon_script::CheckJob;
use serde::Serialize;

use super::with_options;

#[derive(Debug, Args, Serialize)]
pub(crate) struct Check {
    /// A solution as typed into the judge: .py, .cpp, .java, .js or .rs. Several, or a folder, get a table
    #[arg(required_unless_present = "command", conflicts_with = "command", value_name = "FILE")]
    #[serde(skip)]
    files: Vec<PathBuf>,
    /// Or a program that reads a case on each line as JSON, and writes an answer on each line
    #[arg(last = true)]
    command: Vec<String>,
    /// The problem, where the function's name does not tell [default: dungeon]
    #[arg(long)]
    problem: Option<String>,
    /// The function to call, or Class.function
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// It is a whole program, which reads `rows cols` (and `health`) and then the rows
    #[arg(long = "stdin", num_args = 0, default_missing_value = "stdin")]
    io: Option<String>,
    /// How many cases to run [default: 3000, or 300 with --stdin]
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
    /// Let the puzzles' own expected answers stand, in place of ours
    #[arg(long, num_args = 0, default_missing_value = "true", requires = "puzzles")]
    trust_expected: Option<String>,
    /// Print each report as a JSON object on a line
    #[arg(long)]
    json: bool,
}

impl Check {
    pub(crate) fn job(&self) -> CheckJob {
        let job = match &self.files[..] {
            [] => CheckJob::command(self.command.clone()),
            [file] if !file.is_dir() => CheckJob::file(file),
            _ => CheckJob::files(self.files.clone()),
        };
        with_options(job.json(self.json), self, CheckJob::option)
    }
}
