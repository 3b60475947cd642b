//! The command line: its output and its exit statuses.

use crate::harness::{BINARY, CLASSIC, Folder, eval};

#[test]
fn a_value_is_printed_bare_and_a_statement_prints_nothing() {
    assert_eq!(eval(&format!("solve({CLASSIC}).route")), "RRDD");
    assert_eq!(eval("-1 + 3"), "2");
    assert_eq!(eval("let a = []; a.push(1)"), "");
    assert_eq!(eval(r##"min_health([["#"]])"##), "()");
}

#[test]
fn json_has_one_object_a_line_with_its_keys_in_order() {
    let folder = Folder::with(&[
        ("a.json", CLASSIC),
        ("b.jsonl", r#"{"obstacleGrid":[[0,1]],"expected":0}"#),
    ]);
    let classic = r#"{"problem":"dungeon","answer":7,"min_health":7,"route":"RRDD""#;
    assert_eq!(folder.run(&["solve", "a.json", "--json"]).success(), format!("{classic}}}\n"));
    let count = r#"{"problem":"unique_paths","answer":0,"min_health":null,"route":null,"expected":0,"file":"b.jsonl"}"#;
    assert_eq!(
        folder.run(&["solve", "a.json", "b.jsonl", "--json"]).success(),
        format!("{classic},\"file\":\"a.json\"}}\n{count}\n")
    );
}

#[test]
fn each_rule_is_a_flag() {
    for (flags, answer) in [
        ("", "1"),
        ("--problem safe_walk", "1"),
        ("--problem safe_walk --max-moves 5", "2"),
        ("--problem safe_walk --max-moves 4", "null"),
        ("--problem safe_walk --moves right_down --floor 0", "1"),
        ("--problem min_path_sum --start 0,1 --goal 1,3", "2"),
        ("--problem unique_paths --goal 1,2", "1"),
        ("--health 1", "true"),
        ("--health -1", "false"),
    ] {
        let arguments: Vec<_> =
            ["solve", "-", "--quiet"].into_iter().chain(flags.split_whitespace()).collect();
        assert_eq!(
            Folder::new().feed(&arguments, "0,1,0,0,0\n0,0,0,1,0").success().trim(),
            answer,
            "{flags}"
        );
    }
}

#[test]
fn an_unexpected_answer_is_status_1_and_a_bad_file_2_but_the_rest_are_solved() {
    let folder = Folder::with(&[(
        "a.jsonl",
        "{\"dungeon\":[[-1]],\"expected\":2}\n{\"dungeon\":[[-2]],\"expected\":2}",
    )]);
    folder
        .run(&["solve", "a.jsonl"])
        .ends(1, "a.jsonl, line 2: the answer is 3, but the input expects 2");
    let run = folder.run(&["solve", "-q", "missing.csv", "a.jsonl"]);
    run.ends(2, "cannot read missing.csv: there is no such file");
    assert_eq!(run.out, "2\n3\n");
}

#[test]
fn a_script_ends_with_the_status_of_what_happened() {
    let folder = Folder::with(&[("bad.rhai", "let = 1;")]);
    folder.run(&["-e", "assert(false)"]).ends(1, "assertion failed");
    folder.run(&["-e", "let = 1"]).ends(2, "expecting name");
    folder.run(&["-e", "import \"bad\""]).ends(2, "bad.rhai:1:5");
    folder.run(&["-e", "try { [1].map(|x| exit(7)) } catch {} print(1)"]).ends(7, "");
    folder.run(&["run", "nothing.rhai"]).ends(2, "no such file");
    folder.run(&["--max-memory", "lots"]).ends(2, "500M");
}

#[test]
fn a_script_is_found_by_path_then_in_scripts_then_among_the_bundled() {
    let folder = Folder::with(&[
        ("scripts/tour.rhai", "// Mine.\nprint(1);"),
        ("hello", "#!/usr/bin/env dungeon\nprint(arg(\"n\", 0));"),
    ]);
    folder.write("windows.rhai", "\u{feff}print(2);\r\n");
    assert_eq!(folder.run(&["run", "tour"]).success(), "1\n");
    assert_eq!(folder.run(&["--seed", "1", "windows.rhai"]).success(), "2\n");
    assert_eq!(folder.run(&["hello", "n=3"]).success(), "3\n");
    assert_eq!(folder.feed(&[], "print(4);").success(), "4\n");
    let listing = folder.run(&["scripts"]).success();
    assert!(listing.contains(" Mine.\n") && listing.contains("textbook"), "{listing}");
}

#[test]
fn arguments_take_the_type_of_their_default() {
    let code = r#"print([arg("n", 1), arg("p", 0.5), arg("on", false), arg("s", ""), arg("l", [1]), arg("r", 0..1)]);"#;
    let folder = Folder::with(&[("a.rhai", code)]);
    let run = folder.run(&["run", "a", "n=1e3", "p=1", "on=true", "s=a=b", "l=5,20", "r=-9..=9"]);
    assert_eq!(run.out, "[1000, 1.0, true, \"a=b\", [5, 20], -9..=9]\n");
    folder.run(&["run", "a", "n=x"]).ends(1, "the argument `n` must be a whole number, not `x`");
    folder.run(&["run", "a", "n"]).ends(2, "name=value");
}

#[test]
fn a_fresh_seed_is_named_only_if_used_and_repeats_the_run() {
    let folder = Folder::new();
    let first = folder.run(&["-e", "random()"]);
    let seed = first.err.trim().rsplit(' ').next().unwrap();
    let again = folder.run(&["-e", "random()", "--seed", seed]);
    assert_eq!((&again.out, again.err.as_str()), (&first.out, ""));
    assert_eq!(
        folder.run(&["-e", "seed(1); random()"]).err + folder.run(&["-e", "1"]).err.as_str(),
        ""
    );
}

#[test]
fn colour_is_used_only_when_asked_for() {
    let drawing = |when| Folder::new().feed(&["solve", "-", "--color", when], CLASSIC).success();
    assert!(drawing("always").contains('\x1b') && !drawing("auto").contains('\x1b'));
}

#[test]
fn every_command_tells_the_version() {
    for command in ["run", "scripts", "solve", "check"] {
        let version = Folder::new().run(&[command, "--version"]).success();
        assert!(version.trim_end().ends_with(env!("CARGO_PKG_VERSION")), "{version}");
    }
}

#[test]
fn a_grid_in_place_of_a_file_is_told_the_way() {
    Folder::new().run(&["solve", "[[-1]]"]).ends(2, "| dungeon solve -");
}

#[test]
fn a_script_that_fails_runs_once() {
    let folder = Folder::with(&[("a.rhai", "let a = random(0..2); print(a); assert(a == 1);")]);
    let run = folder.run(&["run", "a", "--seed", "3"]);
    assert_eq!((run.status, run.out.as_str()), (Some(1), "0\n"));
    for (ending, status) in [("exit(3)", 3), ("oops()", 1)] {
        let run = folder.run(&["-e", &format!("seed(5); print(\"x\"); {ending}")]);
        assert_eq!((run.status, run.out.as_str()), (Some(status), "x\n"));
    }
}

#[test]
fn a_size_has_binary_units_in_any_spelling() {
    for size in ["3M", "3m", "3 MB", "3MiB", "3072K", "3145728", "0.0029296875G"] {
        Folder::new().run(&["--max-memory", size, "-e", "grid(5000, 5000)"]).ends(1, "of 3 MiB");
    }
}

#[test]
fn exit_takes_any_value_and_never_turns_a_failure_into_success() {
    for (value, status, printed) in [
        ("\"done\"", 0, "done\n"),
        ("[1, 2]", 0, "[1, 2]\n"),
        ("()", 0, ""),
        ("-1", 255, ""),
        ("256", 255, ""),
    ] {
        let code = format!("fn f() {{ try {{ exit({value}) }} catch {{}} }} f(); print(9)");
        let run = Folder::new().feed(&[], &code);
        assert_eq!((run.status, &*run.out, &*run.err), (Some(status), printed, ""), "{value}");
    }
}

#[test]
fn color_reaches_the_help_and_the_errors_of_the_command_line() {
    let folder = Folder::new();
    let is_colored = |words: &[&str]| {
        // The environment says the opposite.
        let mut command = folder.command(BINARY);
        if words.concat().contains("never") {
            command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
        }
        let output = command.args(words).output().unwrap();
        [output.stdout, output.stderr].concat().contains(&0x1b)
    };
    assert!(
        is_colored(&["--color", "always", "--help"])
            && is_colored(&["solve", "-h", "--color=always"])
    );
    assert!(is_colored(&["--color=always", "nonesuch"]));
    assert!(
        !is_colored(&["--color", "never", "--help"]) && !is_colored(&["nonesuch", "--color=never"])
    );
}

#[test]
#[cfg(unix)]
fn bash_completes_commands_and_flags() {
    let complete = |words: &str| {
        let line = format!(
            r#"source <(dungeon completions bash); COMP_WORDS=(dungeon {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _dungeon dungeon "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo "${{COMPREPLY[@]}}""#
        );
        Folder::new().sh(&line).success()
    };
    assert_eq!([complete("so"), complete("run --wa")], ["solve\n", "--watch\n"]);
    assert_eq!(
        [complete("run wor"), complete("check --problem sa"), complete("solve --moves f")],
        ["worksheet\n", "safe_walk\n", "four\n"]
    );
    Folder::new().run(&["completions", "csh"]).ends(2, "zsh");
}

#[test]
fn an_argument_that_the_script_does_not_name_stops_it_before_it_runs() {
    let folder = Folder::with(&[
        ("study.rhai", r#"save("new", "out.txt"); import "lib" as lib; arg("trials", 1);"#),
        ("lib.rhai", r#"export const SIDE = arg("side", 2);"#),
        ("computed.rhai", r#"print(arg("tri" + "als", 1));"#),
        ("out.txt", "old"),
    ]);
    folder.run(&["run", "study", "trails=1000"]).ends(2, "did you mean `trials`?");
    assert_eq!(folder.read("out.txt"), "old");
    folder.run(&["run", "study", "trials=3", "side=4"]).success();

    assert_eq!(folder.run(&["run", "computed", "trials=3"]).success(), "3\n");
    folder.run(&["run", "computed", "trails=3"]).ends(2, "did you mean `trials`?");
}
