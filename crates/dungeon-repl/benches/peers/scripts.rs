//! Loops that are written in Rhai.
//!
//! If `DUNGEON_BASELINE` is the path of another release's binary, the loops are compared with that.

use std::process::Command;

use crate::commands::{dungeon, python};
use crate::timing::{compare, output, state, time, time_both};

const LOOPS: &[(&str, &str)] = &[
    ("A script's table of 400² cells", include_str!("programs/table.rhai")),
    ("A script's 150,000 turns on maps", include_str!("programs/records.rhai")),
    ("A script's 300,000 calls", include_str!("programs/calls.rhai")),
];

pub(crate) fn run() {
    loops();
    membership();
    dijkstra();
}

fn loops() {
    for (work, code) in LOOPS {
        let ours = || output(&mut dungeon(&["-e", code]));
        let Some(baseline) = std::env::var_os("DUNGEON_BASELINE") else {
            state(work, time(ours).0);
            continue;
        };
        let theirs = || output(Command::new(&baseline).args(["-e", code]));
        compare_outputs(work, ours, "the baseline", theirs);
    }
}

fn membership() {
    let code = include_str!("programs/flood.rhai");
    let negated = code.replace("key !in seen", "!(key in seen)");
    compare_outputs(
        "A script's BFS of 100² with `!in`",
        || output(&mut dungeon(&["-e", code])),
        "the same with `in`",
        || output(&mut dungeon(&["-e", &negated])),
    );
}

fn dijkstra() {
    let python = python();
    compare_outputs(
        "A script's Dijkstra on 200² with `heap` and `set`",
        || output(&mut dungeon(&["-e", include_str!("programs/dijkstra.rhai")])),
        "the same in CPython",
        || output(Command::new(&python).args(["-c", include_str!("programs/dijkstra.py")])),
    );
}

fn compare_outputs(
    work: &str,
    ours: impl FnMut() -> String,
    beside: &str,
    theirs: impl FnMut() -> String,
) {
    let [(our_time, our_output), (their_time, their_output)] = time_both(ours, theirs);
    assert_eq!(our_output, their_output, "{work}");
    compare(work, our_time, beside, their_time);
}
