//! The binary, as a user runs it.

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

fn dungeon(arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command.args(["--seed", "1"]).args(arguments);
    command
}

pub(crate) fn run() {
    let in_a_loop = "let g = random_grid(200, 200, -1000..=1000); let best = 1.0;
        for round in 0..80 { let began = timestamp(); for i in 0..500 { min_health(g) } best = min(best, began.elapsed / 500) }
        print(best); min_health(g)";
    let (script, grid) = (numbers(&mut dungeon(&["-e", in_a_loop])), random(200));
    let (rust, answer) = time(|| ours(&grid));
    assert_eq!(script[1], answer as f64);
    compare("`min_health(g)` in a script's loop, 200²", script[0], "the Rust call", rust);

    // The interpreter itself, and not a version manager's shim.
    let python = output(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]));
    let start = time(|| output(Command::new(python.trim()).args(["-c", "pass"]))).0;
    compare(
        "`dungeon -e 1`",
        time(|| output(&mut dungeon(&["-e", "1"]))).0,
        "`python3 -c pass`",
        start,
    );

    let peer = numpy("health_growth");
    for (threads, work) in
        [("2", "`health_growth.rhai`, 2 threads"), ("1", "`health_growth.rhai`, 1 thread")]
    {
        let (seconds, printed) =
            time(|| output(&mut dungeon(&["run", "health_growth", "--threads", threads])));
        let means = printed
            .lines()
            .skip(3)
            .filter_map(|line| line.split_whitespace().nth(2)?.parse::<f64>().ok());
        assert_eq!(
            means
                .zip(&peer[1..])
                .filter(|&(ours, theirs)| (ours - theirs).abs() < 1.0 + theirs / 25.0)
                .count(),
            12
        );
        compare(work, seconds, "batched numpy", peer[0]);
    }

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("right.py"), RIGHT_PYTHON).unwrap();
    state(
        "`dungeon check` of a right Python solution",
        time(|| output(dungeon(&["check", "right.py"]).current_dir(&folder))).0,
    );
    #[cfg(target_os = "linux")]
    memory(folder.path());
}

/// The most resident memory of some runs, as the kernel counts it.
#[cfg(target_os = "linux")]
fn memory(folder: &std::path::Path) {
    const PEAK: &str = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL); \
        print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)";
    let peak = |arguments: &[&str]| {
        numbers(
            Command::new("python3").args(["-c", PEAK, BINARY]).args(arguments).current_dir(folder),
        )[0]
    };
    let row = |work, ours: f64, beside, bound: f64| {
        println!(
            "| {work} | {:.0} MB | {beside} | {:.0} MB | {:.2}× |",
            ours / 1e6,
            bound / 1e6,
            bound / ours
        )
    };

    output(
        dungeon(&["-e", r#"save(random_grid(10000, 10000, -1000..=1000), "large.json")"#])
            .current_dir(folder),
    );
    let (file, grid) = (folder.join("large.json").metadata().unwrap().len() as f64, 4e8);
    row(
        "Memory: `solve` of a 10,000² file, with its route",
        peak(&["solve", "large.json"]),
        "the file and twice the grid",
        file + 2.0 * grid,
    );
    let made = "let g = random_grid(10000, 10000, -1000..=1000);";
    row(
        "Memory: the answer alone, 10,000²",
        peak(&["-e", &format!("{made} min_health(g)")]),
        "the grid",
        grid,
    );
    row(
        "Memory: the route, 10,000²",
        peak(&["-e", &format!("{made} solve(g).route")]),
        "the grid and a byte a cell",
        grid * 1.25,
    );
    let sweep = "sweep(#{a: 0..100, b: 0..10}, #{trials: 1000}, |t| random()).len()";
    println!("| Memory: a sweep of 10⁶ trials | {:.0} MB | | | |", peak(&["-e", sweep]) / 1e6);
}
