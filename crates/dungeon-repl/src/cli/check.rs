//! `dungeon check`.

use std::path::PathBuf;

use clap::Args;
use dungeon_script::CheckJob;
use serde::Serialize;

use super::with_options;

#[derive(Debug, Args, Serialize)]
pub(crate) struct Check {
    /// A solution as typed into the judge: .py, .cpp, .java, .js or .rs
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    #[serde(skip)]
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

impl Check {
    pub(crate) fn job(&self) -> CheckJob {
        let job = match &self.file {
            Some(file) => CheckJob::file(file),
            None => CheckJob::command(self.command.clone()),
        };
        with_options(job.json(self.json), self, CheckJob::option)
    }
}
