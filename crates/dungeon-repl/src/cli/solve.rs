//! `dungeon solve` and `dungeon play`, which read puzzles alike.

use std::path::PathBuf;

use clap::Args;
use dungeon_script::{PlayJob, SolveJob, SolveOutput};
use serde::Serialize;

use super::with_options;

#[derive(Debug, Args)]
pub(crate) struct Solve {
    /// JSON, CSV, a table, a map, .npy, .png, .pgm, source code or a LeetCode example; - is
    /// standard input
    #[arg(required = true, value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
    #[command(flatten)]
    rules: Rules,

    /// Print only the answers, one per line
    #[arg(short, long, group = "output")]
    quiet: bool,
    /// Print one JSON object per line
    #[arg(long, group = "output")]
    json: bool,
    /// Explain each answer step by step
    #[arg(long, group = "output")]
    trace: bool,
    /// Audit each level: its par, plans, idle pieces, skippable objects and pitfalls
    #[arg(long, conflicts_with_all = ["quiet", "trace"])]
    audit: bool,
    /// Save the explanation as a page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Solve {
    pub(crate) fn job(&self) -> SolveJob {
        let output = match self {
            Self { quiet: true, .. } => SolveOutput::Answer,
            Self { json: true, .. } => SolveOutput::Json,
            Self { trace: true, .. } => SolveOutput::Trace,
            _ => SolveOutput::Drawing,
        };
        let job = SolveJob::default()
            .output(output)
            .audit(self.audit)
            .page(self.html.clone())
            .one_of_several(self.files.len() > 1);
        with_options(job, &self.rules, SolveJob::option)
    }
}

#[derive(Debug, Args)]
pub(crate) struct Play {
    /// Levels, in any format that `solve` reads; without a file, a level is generated
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    rules: Rules,
}

impl Play {
    pub(crate) fn job(&self) -> PlayJob {
        with_options(PlayJob::new(self.files.clone()), &self.rules, PlayJob::option)
    }
}

#[derive(Debug, Args, Serialize)]
pub(super) struct Rules {
    /// dungeon, safe_walk, min_path_sum or unique_paths
    #[arg(long)]
    problem: Option<String>,
    /// right_down, four, eight, or a list such as R,D,DR or four,W
    #[arg(long)]
    moves: Option<String>,
    /// The first cell, counted from 0; or several, as `[[0,0],[2,1]]`; or top, bottom, left or
    /// right
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    start: Option<String>,
    /// The last cell, or several
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    goal: Option<String>,
    /// The starting health; the answer is then whether it is enough
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    health: Option<String>,
    /// The least health that counts as alive: 1 or 0
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    floor: Option<String>,
    /// The greatest number of moves in a route
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_moves: Option<String>,
    /// The health lost, or the cost added, by each move
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    move_cost: Option<String>,
    /// A cap on health
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_health: Option<String>,
    /// The number of beats on the level's clock, for cells that change over time
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    period: Option<String>,
    /// What a map's characters are, such as '^=-3,!=4,A=start,*=#'
    #[arg(long, allow_hyphen_values = true)]
    legend: Option<String>,
    /// The layout of a text without brackets: table, sized or digits
    #[arg(long)]
    format: Option<String>,
}
