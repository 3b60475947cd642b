//! Timing, and the table of results.

use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

/// The seconds that one call takes, and its result. The best of several rounds is taken, since a
/// shared machine only ever adds time.
pub(crate) fn time<T>(mut work: impl FnMut() -> T) -> (f64, T) {
    let began = Instant::now();
    let result = black_box(work());
    let mut best = began.elapsed().as_secs_f64();
    let calls = (0.005 / best).clamp(1.0, 100_000.0) as u32;
    let mut rounds = 1;
    while rounds < 3 && began.elapsed() < Duration::from_secs(3)
        || began.elapsed() < Duration::from_millis(400)
    {
        let round = Instant::now();
        (0..calls).for_each(|_| drop(black_box(work())));
        best = best.min(round.elapsed().as_secs_f64() / f64::from(calls));
        rounds += 1;
    }
    (best, result)
}

/// The seconds for two pieces of work that differ little. They take turns, to meet the same load.
pub(crate) fn time_both<T>(
    mut first: impl FnMut() -> T,
    mut second: impl FnMut() -> T,
) -> [(f64, T); 2] {
    let better = |old: (f64, T), new: (f64, T)| (old.0.min(new.0), new.1);
    (0..2).fold([time(&mut first), time(&mut second)], |[one, other], _| {
        [better(one, time(&mut first)), better(other, time(&mut second))]
    })
}

/// What a program prints. It must succeed.
pub(crate) fn output(command: &mut Command) -> String {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("cannot run {:?}: {error}", command.get_program()));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// The numbers that a peer prints.
pub(crate) fn numbers(command: &mut Command) -> Vec<f64> {
    output(command)
        .split_whitespace()
        .map(|word| word.parse().expect("a peer prints only numbers"))
        .collect()
}

fn seconds(seconds: f64) -> String {
    let (scale, unit) = [(1.0, "s"), (1e3, "ms"), (1e6, "µs")]
        .into_iter()
        .find(|(scale, _)| seconds * scale >= 1.0)
        .unwrap_or((1e9, "ns"));
    format!(
        "{:.1$} {unit}",
        seconds * scale,
        if seconds * scale < 10.0 { 2 } else { usize::from(seconds * scale < 100.0) }
    )
}

pub(crate) fn compare(work: &str, ours: f64, beside: &str, theirs: f64) {
    println!(
        "| {work} | {} | {beside} | {} | {:.2}× |",
        seconds(ours),
        seconds(theirs),
        theirs / ours
    );
}

/// A figure that has no peer.
pub(crate) fn state(work: &str, ours: f64) {
    println!("| {work} | {} | | | |", seconds(ours));
}
