//! The bundled scripts, run from an empty folder.

use crate::harness::{Folder, repository};

fn run(line: &str) -> String {
    let arguments: Vec<_> = ["--seed", "1", "run"].into_iter().chain(line.split(' ')).collect();
    let run = Folder::new().run(&arguments);
    assert_eq!(run.err, "");
    run.success()
}

#[track_caller]
fn prints(line: &str, parts: &[&str]) {
    let printed = run(line);
    assert!(
        parts.iter().all(|part| printed.contains(part)) && !printed.contains("\\n"),
        "{printed}"
    );
}

#[test]
fn every_script_is_bundled() {
    let folder = Folder::new();
    for entry in repository("scripts").read_dir().unwrap().map(Result::unwrap) {
        let bundled = folder.run(&["scripts", entry.file_name().to_str().unwrap()]).success();
        assert_eq!(bundled, std::fs::read_to_string(entry.path()).unwrap());
    }
}

#[test]
fn tour() {
    prints("tour", &["needs 7 health", "RRDD", "true, it is enough", "with 2 health: false"]);
}

#[test]
fn textbook() {
    assert_eq!(run("textbook trials=40").matches("agrees with min_health on 40").count(), 4);
}

#[test]
fn level_needs_the_health_asked_for() {
    let folder = Folder::new();
    for (seed, health) in [("1", "1"), ("2", "12"), ("3", "90")] {
        folder
            .run(&["--seed", seed, "run", "level", &format!("health={health}"), "path=level.json"])
            .success();
        assert_eq!(folder.run(&["solve", "-q", "level.json"]).success().trim(), health);
    }
}

#[test]
fn safe_walk() {
    prints("safe_walk", &["DRRURRD (7 moves)", "floor of 1: false", "floor of 0: true"]);
}

#[test]
fn sensitivity() {
    prints("sensitivity", &["[0, 1]: 8", "[2, 2]: no route", "5 of 9 cells"]);
}
