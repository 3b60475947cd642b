//! The binary, as a user runs it.

use std::path::Path;
use std::process::Command;

use crate::dungeons::{ours, random};
use crate::making::numpy;
use crate::timing::{compare, numbers, output, state, time};

const BINARY: &str = env!("CARGO_BIN_EXE_dungeon");

const RIGHT_PYTHON: &str = "
def calculateMinimumHP(dungeon):
    need = [inf] * (len(dungeon[0]) - 1) + [1, inf]
    for row in reversed(dungeon):
        for c in reversed(range(len(row))):
            need[c] = max(1, min(need[c], need[c + 1]) - row[c])
    return need[0]
";

pub(crate) fn dungeon(arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command.args(["--seed", "1"]).args(arguments);
    command
}

pub(crate) fn run() {
    let folder = tempfile::tempdir().unwrap();
    script_loop();
    fresh_memory();
    start_up();
    health_growth();
    experiments(folder.path());
    check(folder.path());
    #[cfg(target_os = "linux")]
    memory(folder.path());
}

fn script_loop() {
    let code = "
        let g = random_grid(200, 200, -1000..=1000);
        let best = 1.0;
        for round in 0..80 {
            let began = timestamp();
            for i in 0..500 { min_health(g) }
            best = min(best, began.elapsed / 500);
        }
        print(best);
        min_health(g)";
    let script = numbers(&mut dungeon(&["-e", code]));
    let grid = random(200);
    let (rust, answer) = time(|| ours(&grid));
    assert_eq!(script[1], answer as f64);
    compare("`min_health(g)` in a script's loop, 200²", script[0], "the Rust call", rust);
}

/// The binary's allocator asks for huge pages, and this program's does not.
fn fresh_memory() {
    let code = "min_health(random_grid(10000, 10000, -1000..=1000))";
    let (seconds, printed) = time(|| numbers(&mut dungeon(&["-e", code])));
    let (rust, answer) = time(|| ours(&random(10_000)));
    assert_eq!(printed, [answer as f64]);
    compare(
        "`dungeon -e` draws and solves 10000²",
        seconds,
        "the Rust calls, on ordinary pages",
        rust,
    );
}

/// The path of Python's interpreter itself, and not of a version manager's shim.
pub(crate) fn python() -> String {
    let path = output(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]));
    path.trim().to_owned()
}

fn start_up() {
    let python = python();
    let (theirs, _) = time(|| output(Command::new(&python).args(["-c", "pass"])));
    let (seconds, _) = time(|| output(&mut dungeon(&["-e", "1"])));
    compare("`dungeon -e 1`", seconds, "`python3 -c pass`", theirs);
}

fn health_growth() {
    let mut ours = [f64::MAX; 2];
    let mut theirs = f64::MAX;
    // They take turns, to meet the same load.
    for _ in 0..3 {
        let peer = numpy("health_growth");
        theirs = theirs.min(peer[0]);
        for (best, threads) in ours.iter_mut().zip(["2", "1"]) {
            let run = || output(&mut dungeon(&["run", "health_growth", "--threads", threads]));
            let (seconds, printed) = time(run);
            let mean = |line: &str| line.split_whitespace().nth(2)?.parse::<f64>().ok();
            let means = printed.lines().skip(3).filter_map(mean).zip(&peer[1..]);
            let alike = means.filter(|&(ours, theirs)| (ours - theirs).abs() < 1.0 + theirs / 25.0);
            assert_eq!(alike.count(), 12);
            *best = best.min(seconds);
        }
    }
    for (seconds, cores) in ours.into_iter().zip(["2 threads", "1 thread"]) {
        compare(&format!("`health_growth.rhai`, {cores}"), seconds, "batched numpy", theirs);
    }
}

fn experiments(folder: &Path) {
    let run = |code: &str| output(dungeon(&["-e", code]).current_dir(folder));
    for ending in ["svg", "png"] {
        let (seconds, _) = time(|| {
            run(&format!(
                r#"save(heatmap(random_grid(2000, 2000, -1000..=1000)), "heat.{ending}")"#
            ))
        });
        let megabytes =
            folder.join(format!("heat.{ending}")).metadata().unwrap().len() as f64 / 1e6;
        state(
            &format!("A heat map of 2000² random cells as `.{ending}`, {megabytes:.1} MB"),
            seconds,
        );
    }
    let sweep =
        r#"sweep(#{a: 0..100, b: 0..10}, #{name: "a", trials: 1000, journal: "j"}, |t| random())"#;
    run(&format!(r#"save({sweep}, "rows.csv")"#));
    state(
        "A named sweep that finds its 10⁶ rows in its journal",
        time(|| run(&format!("{sweep}.len()"))).0,
    );
    state("`load_table` of those rows", time(|| run(r#"load_table("rows.csv").len()"#)).0);
}

fn check(folder: &Path) {
    std::fs::write(folder.join("right.py"), RIGHT_PYTHON).unwrap();
    let (seconds, _) = time(|| output(dungeon(&["check", "right.py"]).current_dir(folder)));
    state("`dungeon check` of a right Python solution", seconds);
}

/// The most resident memory of some runs, as the kernel counts it.
#[cfg(target_os = "linux")]
fn memory(folder: &Path) {
    const PEAK: &str = "
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)";
    const MAKE: &str = "let g = random_grid(10000, 10000, -1000..=1000);";
    const GRID_MB: f64 = 400.0;
    let peak_mb = |arguments: &[&str]| {
        let mut python = Command::new("python3");
        numbers(python.args(["-c", PEAK, BINARY]).args(arguments).current_dir(folder))[0] / 1e6
    };
    let row = |work, arguments: &[&str], beside, bound: f64| {
        let ours = peak_mb(arguments);
        let ratio = bound / ours;
        println!("| Memory: {work} | {ours:.0} MB | {beside} | {bound:.0} MB | {ratio:.2}× |");
    };

    output(dungeon(&["-e", &format!(r#"{MAKE} save(g, "large.json")"#)]).current_dir(folder));
    let file_mb = folder.join("large.json").metadata().unwrap().len() as f64 / 1e6;
    row(
        "`solve` of a 10,000² file, with its route",
        &["solve", "large.json"],
        "the file and twice the grid",
        file_mb + 2.0 * GRID_MB,
    );
    let answer = format!("{MAKE} min_health(g)");
    let route = format!("{MAKE} solve(g).route");
    row("the answer alone, 10,000²", &["-e", &answer], "the grid", GRID_MB);
    row("the route, 10,000²", &["-e", &route], "the grid and a byte a cell", GRID_MB * 1.25);
    let sweep = "sweep(#{a: 0..100, b: 0..10}, #{trials: 1000}, |t| random()).len()";
    println!("| Memory: a sweep of 10⁶ trials | {:.0} MB | | | |", peak_mb(&["-e", sweep]));
}
