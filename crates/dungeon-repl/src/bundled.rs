//! The scripts and the manual, built in so that they are there once the binary is installed.

use dungeon_script::{Error, Script, Session};

macro_rules! embed {
    ($folder:expr, $extension:literal, [$($name:literal),* $(,)?]) => {
        &[$(($name, include_str!(concat!("../", $folder, "/", $name, $extension)))),*]
    };
}

pub(crate) const SCRIPTS: &[(&str, &str)] = embed!(
    env!("SCRIPTS_FOLDER"),
    ".rhai",
    [
        "campaign",
        "difficulty",
        "fluctuations",
        "forward_dp",
        "health_growth",
        "heuristics",
        "keys",
        "last_passage",
        "level",
        "mechanics",
        "mistakes",
        "percolation",
        "phase",
        "safe_walk",
        "sensitivity",
        "shortest_paths",
        "textbook",
        "tiled",
        "tour",
        "tower",
        "worksheet"
    ]
);

/// In the order in which to read them.
pub(crate) const MANUAL: &[(&str, &str)] = embed!(
    "manual",
    ".md",
    [
        "start",
        "shell",
        "rules",
        "levels",
        "solvers",
        "formats",
        "checking",
        "grading",
        "designing",
        "building",
        "playing",
        "experiments",
        "tables",
        "functions",
        "command",
        "performance",
        "limits",
        "changelog",
        "architecture"
    ]
);

/// The source of one script, or a line on each.
pub(crate) fn listing(name: Option<&str>, session: &Session) -> Result<String, Error> {
    if let Some(name) = name {
        return Ok(session.find_script(name)?.text().trim_end().to_owned());
    }
    let scripts = session.scripts();
    let width = scripts.iter().map(|script| script.short_name().chars().count()).max().unwrap_or(0);
    let line = |script: &Script| {
        format!("{:width$}  {}", script.short_name(), script.summary())
            .trim_end()
            .replace(char::is_control, "\u{fffd}")
    };
    Ok(scripts.iter().map(line).collect::<Vec<_>>().join("\n"))
}
