//! `dungeon run --watch`.

use crate::harness::terminal::Shell;
use crate::harness::{Folder, has};

/// What the next run prints.
fn next_run(watcher: &mut Shell) -> String {
    let printed = watcher.wait_for("note: waiting for a change");
    watcher.wait_for("\n");
    printed
}

fn watch(folder: &Folder) -> Shell {
    Shell::start(folder, "dumb", &["run", "s", "--watch", "--seed", "1"])
}

#[test]
fn it_runs_again_for_each_kind_of_input_and_survives_every_kind_of_error() {
    let code = r#"import "lib" as lib;
        print([lib::N, min_health(load("g.json")), files("more/*").len()]);"#;
    let folder = Folder::with(&[("s.rhai", code), ("lib.rhai", "export const N = 1;")]);
    let watcher = &mut watch(&folder);
    has(next_run(watcher), "cannot read g.json");
    for (file, text, printed) in [
        ("g.json", "[[-1]]", "since g.json has changed\n[1, 2, 0]"),
        ("lib.rhai", "export const N = 22;", "[22, 2, 0]"),
        ("more/a", "", "[22, 2, 1]"),
        ("s.rhai", "let kept = 1; (", "error"),
        ("s.rhai", "fn f() {} let kept = 1; exit(4)", "status 4"),
        ("s.rhai", "kept", "unknown variable"),
        ("s.rhai", "print(random(1..=100));", "\n82\n"),
        ("s.rhai", "print(random(1..=100)); // again", "\n82\n"),
    ] {
        folder.write(file, text);
        has(next_run(watcher), printed);
    }
    folder.write("s.rhai", "print(`stuck`); loop { sleep(1) }");
    watcher.wait_for("stuck");
    folder.write("s.rhai", "print(`mended`);");
    has(
        next_run(watcher),
        "this run was stopped, since its code has changed\nnote: running again, since s.rhai has changed\nmended",
    );
    std::fs::remove_file(folder.path("s.rhai")).unwrap();
    has(next_run(watcher), "unknown script");
    folder.write("scripts/s.rhai", "print(5);");
    has(next_run(watcher), "\n5\n");
    watcher.pty.send_control('c').unwrap();
    watcher.pty.exp_eof().unwrap();
    folder.run(&["run", "nonesuch", "--watch"]).ends(2, "unknown script");
}

#[test]
fn what_the_script_saves_is_no_change_but_what_others_write_meanwhile_is() {
    let code = r#"let n = read_json("count.json"); files("*.json");
        save(n + 1, "count.json"); save(n, `copy${n}.json`);
        print(`run ${n} of ${read_text("note.txt")}`);
        while files("go").is_empty() { sleep(0.01) }"#;
    let folder =
        Folder::with(&[("s.rhai", code), ("count.json", "0"), ("note.txt", "a"), ("go", "")]);
    let watcher = &mut watch(&folder);
    has(next_run(watcher), "run 0 of a");
    std::thread::sleep(std::time::Duration::from_millis(500));
    std::fs::remove_file(folder.path("go")).unwrap();
    has(watcher.wait_for("run 1 of a"), "since go has changed");
    folder.write("note.txt", "bb");
    folder.write("go", "");
    next_run(watcher);
    has(next_run(watcher), "run 2 of bb");
}

#[test]
fn a_file_is_watched_even_if_the_trials_that_read_it_come_from_a_journal() {
    let code =
        r#"print(sweep(#{}, #{name: "a", journal: "j"}, |t| read_json("n.json"))[0].value);"#;
    let folder = Folder::with(&[("s.rhai", code), ("n.json", "1")]);
    folder.run(&["run", "s", "--seed", "1"]).success();
    let watcher = &mut watch(&folder);
    assert_eq!(next_run(watcher), "1\n");
    folder.write("n.json", "22");
    has(next_run(watcher), "\n22\n");
}
