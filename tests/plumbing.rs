//! Pipes, links, signals and a cluster's limits.

use crate::harness::Folder;

#[cfg(target_os = "linux")]
#[test]
fn a_sweep_runs_on_many_threads_in_a_capped_address_space() {
    let line = "ulimit -v 8000000; dungeon --seed 1 --threads 64 -e 'sweep(#{n: 0..500}, |t| min_health(grid(9, 9))).len()'";
    let run = Folder::new().sh(line);
    assert_eq!((run.out.as_str(), run.err.as_str()), ("500\n", ""));
}

#[cfg(target_os = "linux")]
#[test]
fn a_runaway_in_a_capped_address_space_ends_in_a_message() {
    for runaway in
        ["let s = \"ab\"; loop { s += s }", "let a = [1]; loop { a += a }", "fn f() { f() } f()"]
    {
        Folder::new().sh(&format!("ulimit -v 1000000; dungeon -e '{runaway}'")).ends(1, "limit");
    }
}

/// Asks the system, which counts what the product's own meter could miss.
#[cfg(target_os = "linux")]
#[test]
fn what_is_saved_is_streamed() {
    for code in [
        r#"save(solve(grid(1, 200000)), "out.json")"#,
        r#"let all = []; all.pad(2000, puzzle(grid(6, 6, -1))); save(worksheet(all), "out.html")"#,
    ] {
        let folder = Folder::new();
        let line = format!(
            "mkfifo ready; dungeon --max-memory 30M -e '{code}; print(1); loop {{}}' >ready & \
             read <ready && grep VmHWM /proc/$!/status && kill $!"
        );
        let peak = folder.sh(&line).success();
        let kilobytes: usize = peak.split_whitespace().nth(1).unwrap().parse().unwrap();
        assert!(kilobytes < 60_000, "{code}: {peak}");
    }
}

#[test]
fn ctrl_c_stops_a_wait_on_a_pipe() {
    for code in [r#"load("pipe")"#, r#"save("text", "pipe")"#, r#"import "./pipe""#] {
        let line = format!(
            "set -m; mkfifo pipe ready; dungeon -e 'print(1); eval(`{code}`)' >ready & read <ready; sleep 0.2; kill -INT $!; wait $!"
        );
        assert_eq!(Folder::new().sh(&line).status, Some(130), "{code}");
    }
}

#[test]
fn a_save_to_standard_output_adds_to_a_log() {
    let folder = Folder::with(&[("log", "before\n"), ("a.json", "[[1]]")]);
    folder.sh("dungeon solve a.json --html /dev/stdout >> log").success();
    assert!(folder.read("log").starts_with("before\n") && folder.read("log").contains("</html>"));
}

#[test]
fn a_save_writes_through_a_dangling_link() {
    let line = r#"mkdir real; ln -s real/a.txt link.txt; dungeon -e 'save("hi", "link.txt")'; test -L link.txt && cat real/a.txt"#;
    assert_eq!(Folder::new().sh(line).success().trim(), "hi");
}

#[test]
fn termination_leaves_no_draft() {
    let line = r#"dungeon -e 'let all = []; all.pad(100000, puzzle(grid(9, 9))); save(worksheet(all), "a.html")' &
        while kill -0 $! && [ -z "$(ls -A)" ]; do sleep 0.01; done; kill -TERM $!; wait $!; echo $?; ls -A"#;
    assert_eq!(Folder::new().sh(line).success(), "143\n");
}

#[test]
#[ignore = "needs Python"]
fn a_check_reads_its_puzzles_once() {
    let folder = Folder::with(&[("s.py", "def minPathSum(grid): return 3")]);
    let run = folder.feed(&["check", "s.py", "--puzzles", "-"], "[[0, 3], [10, 0]]");
    assert!(run.success().contains("passed 1 case"));
}

#[test]
#[ignore = "needs Python"]
fn terminal_escapes_are_not_passed_on() {
    let folder = Folder::with(&[
        ("s.py", r"def calculateMinimumHP(dungeon): raise ValueError('\x1b]0;a\x07')"),
        ("\x1b]0;b.json", "[[1]]"),
        ("c.json", "[[1]]"),
    ]);
    for arguments in [
        &["check", "s.py"][..],
        &["solve", "\x1b]0;b.json", "c.json"],
        &["solve", "\x1b]0;missing"],
        &["-e", r#"plot(sweep(#{n: 0..2}, |t| 1), #{x: "n", title: "\x1b]0;a\x07"})"#],
        &["-e", r#"worksheet([[[1]]], #{title: "\x1b]0;a\x07"})"#],
    ] {
        let run = folder.run(arguments);
        let text = [run.out, run.err].concat();
        assert!(text.contains("]0;") && !text.contains(['\x1b', '\x07']), "{text:?}");
    }
}

#[test]
fn brackets_in_the_home_path_are_no_pattern() {
    let folder = Folder::with(&[("[x]/a.csv", "1")]);
    assert_eq!(
        folder.sh(r#"HOME="$PWD/[x]" dungeon -e 'files("~/*.csv").len()'"#).success(),
        "1\n"
    );
}
