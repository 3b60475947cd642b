//! Each accident ends in a message, with nothing lost.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::harness::terminal::Shell;
use crate::harness::{BINARY, Folder};

#[test]
fn the_shell_outlives_every_runaway() {
    let folder = Folder::with(&[("a.rhai", "import \"b\";"), ("b.rhai", "import \"a\";")]);
    folder.write("deep.rhai", "[".repeat(100_000));
    folder.write("deep.json", "[".repeat(100_000));
    let shell = &mut Shell::plain(&folder, &["--max-memory", "64M"]);
    shell.enter("let kept = 42");
    for (accident, message) in [
        ("fn f(n) { f(n + 1) } f(0)", "limit of 4,096"),
        ("fn g(n) { [n].map(|x| g(x)) } g(0)", "limit of 4,096"),
        ("let code = \"eval(code)\"; eval(code)", "error"),
        ("import \"a\"", "a.rhai → b.rhai → a.rhai"),
        (":run deep", "nested too deeply"),
        ("load(\"deep.json\")", "nested more than 32"),
        ("let big = \"ab\"; loop { big += big }", "memory limit of 64 MiB"),
        ("let big = [1]; loop { big += big }", "memory limit"),
        ("let big = #{}; loop { big[`${big.len()}`] = grid(100, 100) }", "memory limit"),
        ("let big = []; big.pad(9223372036854775807, 0)", "memory limit"),
        ("let big = \"a\"; big.pad(100000, 'a'); big.replace(\"a\", big + \"\")", "memory limit"),
        ("blob(100000000000)", "memory limit"),
        ("grid(10000, 10000)", "memory limit"),
        ("grid(1000000, 1000000)", "limit of 250,000,000 cells"),
        (
            "let big = []; for i in 0..5000 { big = [take(big)] } to_json(big)",
            "nested more than 100",
        ),
        ("let big = \"a\"; big.pad(10, \"\"); big", "\"a\""),
    ] {
        let output = shell.enter(accident);
        assert!(output.contains(message), "{accident}: {output}");
        assert_eq!(shell.enter("let big = (); kept"), "42", "{accident}");
    }
}

#[test]
fn a_failed_save_leaves_the_old_file_whole() {
    let folder = Folder::with(&[("a.json", "[[1]]")]);
    // A limit on the size of files stands in for a full disk.
    folder
        .sh(r#"trap '' XFSZ; ulimit -f 8; dungeon -e 'save(grid(200, 200), "a.json")'"#)
        .ends(1, "cannot write a.json: file too large");
    assert_eq!(folder.sh("ls -A; cat a.json").success(), "a.json\n[[1]]");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_output_is_an_error() {
    Folder::new()
        .sh("dungeon -e 'print(1)' > /dev/full")
        .ends(1, "cannot write the output: no space left");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let run = Folder::new()
        .sh("set -o pipefail; dungeon -e 'loop { try { print(1) } catch {} }' | head -n 1");
    assert_eq!((run.status, run.out.as_str(), run.err.as_str()), (Some(0), "1\n", ""));
}

#[test]
fn an_input_past_the_limit_is_refused_unread() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("huge.csv")).unwrap().set_len((2 << 30) + 1).unwrap();
    folder.run(&["solve", "huge.csv"]).ends(2, "limit of 2 GiB");
}

#[test]
fn an_interrupted_script_dies_of_the_signal_so_that_a_shells_loop_stops() {
    let folder = Folder::new();
    let mut child = folder
        .command(BINARY)
        .args(["-e", "print(1); loop {}"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next();
    folder.sh(&format!("kill -INT {}", child.id())).success();
    let status = child.wait().unwrap();
    assert_eq!(std::os::unix::process::ExitStatusExt::signal(&status), Some(2), "{status}");
}

#[cfg(target_os = "linux")]
#[test]
fn solve_refuses_what_would_not_fit_a_capped_address_space() {
    let folder = Folder::with(&[("map.txt", &format!("{}\n", "1".repeat(5000)).repeat(5000))]);
    folder
        .sh("ulimit -v 400000; dungeon solve map.txt --moves eight --problem safe_walk --threads 1")
        .ends(2, "memory limit");
}
