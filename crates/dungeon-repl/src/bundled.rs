//! The scripts and the manual, built in so that they are there once the binary is installed.

macro_rules! embed {
    ($folder:literal, $ending:literal, [$($name:literal),* $(,)?]) => {
        &[$(($name, include_str!(concat!("../", $folder, "/", $name, $ending)))),*]
    };
}

pub(crate) const SCRIPTS: &[(&str, &str)] = embed!(
    "scripts",
    ".rhai",
    [
        "forward_dp",
        "health_growth",
        "last_passage",
        "level",
        "mistakes",
        "percolation",
        "safe_walk",
        "sensitivity",
        "textbook",
        "tour",
        "worksheet"
    ]
);

/// In the order in which to read them.
pub(crate) const MANUAL: &[(&str, &str)] = embed!(
    "manual",
    ".md",
    [
        "start",
        "rules",
        "solvers",
        "formats",
        "checking",
        "designing",
        "experiments",
        "functions",
        "command",
        "performance",
        "limits",
        "architecture"
    ]
);
