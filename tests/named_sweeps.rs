//! Sweeps that grow, and that never give a stale row. Each trial here says when it runs.

use crate::harness::terminal::Shell;
use crate::harness::{Folder, Run};

/// A script with `before` at its top, whose two trials give `value`.
fn script(before: &str, value: &str) -> String {
    format!(
        r#"{before}
        let t = sweep(#{{n: [1, 2]}}, #{{name: "a", journal: "j"}}, |t| {{ debug("ran"); {value} }});
        print(t.column("value"));"#
    )
}

/// What it printed, how many trials ran, and its notes.
#[track_caller]
fn run(folder: &Folder, arguments: &[&str]) -> (String, usize, String) {
    let run = folder.run(&[&["run", "s.rhai"], arguments].concat());
    let ran = run.err.matches("\"ran\"").count();
    let notes = run.err.clone();
    (run.success(), ran, notes)
}

#[test]
fn a_sweep_grows_and_its_old_rows_stay_as_they_were() {
    let folder = Folder::new();
    let grown = |before: &str, sides: &str, trials: usize| {
        let sweep = format!(
            r#"sweep(#{{side: {sides}}}, #{{name: "a", trials: {trials}, journal: "j"}}, |t| {{ debug("ran"); random() }})"#
        );
        folder.write("s.rhai", format!("{before} for row in {sweep} {{ print(row) }}"));
        run(&folder, &[])
    };
    let (first, ran, _) = grown("", "[4, 8]", 3);
    assert_eq!(ran, 6);
    let other = r#"random(); sweep(#{}, #{name: "b", journal: "j"}, |t| 1);"#;
    let (second, ran, _) = grown(other, "[8, 6, 4]", 5);
    assert!(ran == 9 && first.lines().all(|row| second.contains(row)), "{first}{second}");
    assert_eq!(grown("// Back.\n", "[4, 8]", 3).0, first);
    // 4.0 has the seeds of 4, but a trial could tell them apart.
    let (floats, ran, _) = grown("", "[4.0, 8]", 3);
    assert_eq!((floats.replace("4.0,", "4,"), ran), (first, 3));
}

#[test]
fn seeds_come_from_the_seed_the_name_the_values_and_the_number() {
    let seeds = |seed: u8, name: &str, more: &str| {
        let sweep = format!(
            r#"sweep(#{{n: [1, 2.5], x: ["a", true]}}, #{{name: "{name}", {more}}}, |t| 0)"#
        );
        Folder::new()
            .eval(&format!(r#"seed({seed}); let before = random(); {sweep}.column("seed")"#))
    };
    assert_eq!(
        seeds(1, "a", ""),
        "[279266331863555, 498820710816912, 534978004329812, 228433982981873]"
    );
    assert!(seeds(2, "a", "") != seeds(1, "a", "") && seeds(1, "b", "") != seeds(1, "a", ""));
    let paired: Vec<u64> = serde_json::from_str(&seeds(1, "a", r#"paired: "x""#)).unwrap();
    assert!(paired[0] == paired[1] && paired[1] != paired[2] && paired[2] == paired[3]);
    assert_eq!(
        Folder::new().eval(r#"seed(1); sweep(#{}, #{name: "a"}, |t| 0); random(1..=100)"#),
        "82"
    );
}

/// In each case `%` is in turn 1, 2 and 1 again: in the script's top, its trial, and a file.
const DEPENDENCIES: &[(&str, &str, (&str, &str), &str)] = &[
    ("", "%", ("", ""), "the closure"),
    ("let k = %;", "k", ("", ""), "the value of `k`"),
    ("const K = %;", "K", ("", ""), "the value of `K`"),
    ("const K = %; fn f() { global :: K }", "f()", ("", ""), "the constant `K`"),
    ("let r = 0..%;", "r.end", ("", ""), "the value of `r`"),
    (
        r#"let digits = "%".chars();"#,
        "for digit in digits { return parse_int(`${digit}`); }",
        ("", ""),
        "the value of `digits`",
    ),
    ("let k = 0; k.tag = %;", "k.tag", ("", ""), "the value of `k`"),
    ("let law = normal(%, 0);", "random(law).to_int()", ("", ""), "the value of `law`"),
    (r#"let r = replay([[0, 0]], "", #{health: %});"#, "r.health", ("", ""), "the value of `r`"),
    ("let k = %; let m = #{f: [|| k]};", "m.f[0].call()", ("", ""), "the value of `m`"),
    (
        "let f = (); f = |n| if n == 0 { % } else { f.call(n - 1) };",
        "if false { f } else { % }",
        ("", ""),
        "the value of `f`",
    ),
    ("fn g() { % } fn f() { g() }", "f()", ("", ""), "the function `g`"),
    ("fn f() { this * % }", "let one = 1; one.f()", ("", ""), "the function `f`"),
    ("fn f() { % }", "parse_int(`${f()}`)", ("", ""), "the function `f`"),
    ("fn f() { % }", "loop { break f(); }", ("", ""), "the function `f`"),
    ("fn f1(x) { % }", r#"Fn("f" + 1).call(0)"#, ("", ""), "the function `f1`"),
    ("fn f1() { % }", r#"eval("f" + 1 + "()")"#, ("", ""), "the function `f1`"),
    ("fn f1(x) { % }", r#"[0].map("f" + 1)[0]"#, ("", ""), "the function `f1`"),
    ("fn f1(x) { x >= % }", r#"[0, 1, 2].index_of("f" + 1)"#, ("", ""), "the function `f1`"),
    ("fn f1(a, x) { % }", r#"[0].reduce("f" + 1, t.n | 2)"#, ("", ""), "the function `f1`"),
    (
        r#"fn f1(x) { % } let each = Fn("map");"#,
        r#"each.call([0], "f" + 1)[0]"#,
        ("", ""),
        "the value of `each`",
    ),
    ("fn f() { % } let g = f;", "g.call()", ("", ""), "the value of `g`"),
    (
        r#"import "lib" as m;"#,
        "m::f()",
        ("lib.rhai", "fn g() { % } fn f() { g() }"),
        "the function `g` of the module",
    ),
    (
        r#"import "lib" as m;"#,
        "m::K",
        ("lib.rhai", "export const K = %;"),
        "the top level of the module",
    ),
    (
        r#"import "lib" as m; let f = m::make();"#,
        "f.call()",
        ("lib.rhai", "fn g() { % } fn make() { || g() }"),
        "the value of `f`",
    ),
    (r#"import "outer" as m;"#, "m::f()", ("lib.rhai", "fn f() { % }"), "of the module \"lib\""),
    (r#"import "reader" as m;"#, "m::f()", ("k.txt", "%"), "or what it reads"),
    (r#"import "m%" as m; import "m1" as x; import "m2" as y;"#, "m::f()", ("", ""), "as `m`"),
    ("", r#"import "lib" as m; m::f()"#, ("lib.rhai", "fn f() { % }"), "the module \"lib\""),
    ("", r#"import "outer" as m; m::f()"#, ("lib.rhai", "fn f() { % }"), "the module \"lib\""),
    (
        r#"import "reader" as early;"#,
        r#"import "reader" as m; m::f()"#,
        ("k.txt", "%"),
        "the file k.txt",
    ),
    ("", r#"read_json("k.txt")"#, ("k.txt", "%"), "the file k.txt"),
    ("", r#"load("g.csv").grid[0][0]"#, ("g.csv", "%,0"), "the file g.csv"),
    ("", r#"load_table("t.csv")[0].k"#, ("t.csv", "k\n%"), "the file t.csv"),
    ("", r#"sweep(#{}, |u| read_json("k.txt"))[0].value"#, ("k.txt", "%"), "the file k.txt"),
    (r#"let k = read_json("k.txt");"#, "k", ("k.txt", "%"), "the value of `k`"),
    ("", r#"arg("k", 0)"#, ("", ""), "the argument `k`"),
];

/// Lets a script be given the argument `k`, without reading it.
const NAMES_K: &str = "\nif false { arg(\"k\", 0); }";

#[test]
fn whatever_could_change_a_row_is_named_and_undoing_it_finds_the_old_rows() {
    for &(before, value, (file, content), cause) in DEPENDENCIES {
        let folder = Folder::with(&[
            ("outer.rhai", r#"import "lib" as inner; fn f() { inner::f() }"#),
            ("reader.rhai", r#"const K = read_json("k.txt"); fn f() { global::K }"#),
            ("m1.rhai", "fn f() { 1 }"),
            ("m2.rhai", "fn f() { 2 }"),
        ]);
        for (k, wanted_runs, is_noted) in [("1", 2, false), ("2", 2, true), ("1", 0, false)] {
            folder.write("s.rhai", script(before, value).replace('%', k) + NAMES_K);
            folder.write(if file.is_empty() { "unused" } else { file }, content.replace('%', k));
            let (printed, ran, notes) = run(&folder, &[&format!("k={k}")]);
            let found = (printed.lines().last(), ran, notes.contains(cause));
            assert_eq!(
                found,
                (Some(&*format!("[{k}, {k}]")), wanted_runs, is_noted),
                "{before} {value}: {notes}"
            );
        }
    }
}

#[test]
fn files_that_come_and_go_count_and_only_for_the_trials_that_read_them() {
    let value = r#"if t.n == 1 { files("*.txt").len() } else { let k = 0; try { k = read_json("k.json") } catch {} k }"#;
    let folder = Folder::with(&[("s.rhai", &script("", value))]);
    assert_eq!(run(&folder, &[]).0, "[0, 0]\n");
    for (file, printed, cause) in [
        ("a.txt", "[1, 0]\n", "the list of files *.txt"),
        ("k.json", "[1, 7]\n", "the file k.json"),
    ] {
        folder.write(file, "7");
        let found = run(&folder, &[]);
        assert!((&*found.0, found.1) == (printed, 1) && found.2.contains(cause), "{found:?}");
    }
    folder.write("s.rhai", script("", r#"read_text("/dev/null").len()"#));
    assert_eq!([run(&folder, &[]).1, run(&folder, &[]).1], [2, 2]);
}

#[test]
fn no_other_edit_computes_anything() {
    let folder = Folder::with(&[("lib.rhai", "fn f() { 1 } fn title() { 1 }")]);
    let top = r#"import "lib" as m;
        const K = 1;
        const L = 1;
        let k = 3;
        let j = 1;
        fn f(x) { x + global::K } fn g() { 1 }"#;
    folder.write("s.rhai", script(top, "[k].map(|x| f(x))[0] + m::f() + random(0..99)"));
    let (first, ..) = run(&folder, &[]);
    folder.write("lib.rhai", "// New.\r\nfn title() { 2 }\r\nfn f() {\r\n  1\r\n}");
    let top = r#"fn g() { eval("2") } import "lib" as m; const L = 2; const K = 1; let j = random(); let k = 1 + 2;
        /// Adds.
        fn f(x) { x+global::K }"#;
    folder.write(
        "s.rhai",
        script(top, "[k].map(|x|f( x ))[0] /* and */ + m::f()\n + random(0..99)")
            + r#"let title = arg("title", "");"#,
    );
    let (second, ran, _) = run(&folder, &["title=New"]);
    assert_eq!((second, ran), (first, 0));
}

#[test]
fn another_seed_or_pairing_has_rows_of_its_own_and_no_seed_takes_the_first() {
    let folder = Folder::with(&[("s.rhai", &script("let k = random(0..1000);", "k + random()"))]);
    let first = run(&folder, &["--seed", "1"]).0;
    let (second, ran, notes) = run(&folder, &["--seed", "2"]);
    assert!(first != second && ran == 2 && notes.contains("Changed: the seed"), "{notes}");
    let resumed = run(&folder, &[]);
    assert_eq!((resumed.0, resumed.1), (first, 0));
    assert!(
        resumed.2.contains("has the seed 1, and leaves out the rows in j that are for the seed 2"),
        "{}",
        resumed.2
    );
    // A shard that was given another seed is named too, and a copy has other times.
    folder.sh("dungeon run s.rhai --seed 3 --shard 1/2; mv j k; cp -r k j").success();
    assert!(run(&folder, &["--seed", "1"]).2.contains("the seed 2, the seed 3"));
    folder.write("s.rhai", folder.read("s.rhai").replace("name:", r#"paired: "n", name:"#));
    assert!(run(&folder, &[]).2.contains("Changed: `paired`"));
}

#[test]
fn the_shell_shares_a_scripts_rows_and_sees_a_function_defined_again() {
    let folder = Folder::with(&[("s.rhai", &script("fn f() { 1 }", "f() + random(0..1000)"))]);
    let (printed, ..) = run(&folder, &[]);
    let shell = &mut Shell::plain(&folder, &[]);
    shell.enter("random(); fn f() { 1 }");
    let line = script("", "f() + random(0..1000)").replace('\n', "");
    let mut after = |definition: &str| {
        shell.enter(definition);
        let shown = shell.enter(&line);
        (shown.ends_with(printed.trim()), shown.matches("\"ran\"").count())
    };
    assert_eq!(
        ["fn g() { 1 }", "fn f() { 2 }", "fn f() { 1 }"].map(&mut after),
        [(true, 0), (false, 2), (true, 0)]
    );
}

#[test]
fn shards_without_a_seed_a_kill_and_a_torn_record_come_to_the_rows_of_one_run() {
    let code = r#"let t = sweep(#{n: 1..=3}, #{name: "a/..", trials: 10, journal: "j"}, |t| {
        debug("ran");
        if t.n == 3 && t.trial == 9 && !files("fatal").is_empty() { check(["sh", "-c", "kill -9 $PPID"]); }
        random()
    }); print(to_json(t))"#;
    let folder = Folder::with(&[("s.rhai", code)]);
    // These leave the last trial, which is the fatal one, undone.
    let shards = folder.sh("for i in 1 2; do dungeon run s.rhai --shard $i/3 & done; wait");
    assert_eq!(shards.err.matches("\"ran\"").count(), 20);
    folder.sh("truncate -s -3 $(ls j/*.jsonl | head -1); touch fatal");
    let killed = folder.run(&["run", "s.rhai", "--threads", "1"]);
    let (rows, ran, _) = (folder.sh("rm fatal"), run(&folder, &[])).1;
    assert_eq!((killed.status, ran), (None, 1));
    let seed =
        serde_json::from_str::<serde_json::Value>(&folder.read("j/seed.json")).unwrap()["seed"]
            .to_string();
    assert_eq!(run(&Folder::with(&[("s.rhai", code)]), &["--seed", &seed]).0, rows);
}

#[test]
fn what_cannot_be_named_is_refused_and_an_unnamed_journal_points_here() {
    let sweep = |params: &str, options: &str| -> Run {
        Folder::new().run(&["-e", &format!("sweep(#{{{params}}}, #{{{options}}}, |t| 1)")])
    };
    sweep("n: [1, 2, 1.0]", r#"name: "a""#).ends(1, "`n` has 1.0 twice");
    sweep("n: [0..3]", r#"name: "a""#).ends(1, "numbers, bools or strings");
    sweep("n: [1]", r#"paired: "n""#).ends(1, "needs the sweep to have a `name`");
    sweep("side: [1]", r#"name: "a", paired: ["sid"]"#).ends(1, "did you mean `side`");
    let folder = Folder::new();
    folder.eval(r#"sweep(#{}, #{journal: "j"}, |t| 1)"#);
    folder.run(&["-e", r#"sweep(#{}, #{journal: "j"}, |t| 2)"#]).ends(1, "the option `name`");
}

#[test]
fn a_journal_of_a_later_version_or_inside_a_trial_is_refused() {
    let code = r#"sweep(#{}, #{name: "a", journal: "j"}, |t| 1).len"#;
    let later = Folder::with(&[("j/seed.json", r#"{"version": 3, "seed": 1}"#)]);
    later.run(&["-e", code]).ends(1, "format version 3");
    Folder::with(&[("j/seed.json", r#"{"seed": 1}"#)]).run(&["-e", code]).ends(1, "is damaged");
    Folder::new().run(&["-e", &format!("sweep(#{{}}, |t| {code})")]).ends(1, "inside a trial");
}

#[test]
fn a_note_names_four_changes_and_counts_the_rest() {
    let folder = Folder::new();
    let notes = |values: [u8; 6]| {
        let lets = "abcdef".chars().zip(values).map(|(name, n)| format!("let {name} = {n};"));
        folder.write("s.rhai", script(&lets.collect::<String>(), "a + b + c + d + e + f"));
        run(&folder, &[]).2
    };
    notes([0; 6]);
    assert!(notes([1, 1, 1, 1, 0, 0]).contains("the value of `d`\n"));
    assert!(notes([2; 6]).contains("the value of `d`, 2 more\n"));
}

#[test]
fn a_sweep_in_a_loop_keeps_one_file_and_finds_its_rows_again() {
    let folder = Folder::new();
    let code = r#"let rows = |n| sweep(#{n: [n, 0.5], k: ["}"]}, #{name: "x", journal: "j", trials: 3}, |t| { debug("ran"); random() }).column("value");
        let first = [1, 2, 3].map(rows); assert_eq([1, 2, 3].map(rows), first); files("j/*.jsonl").len()"#;
    let run = folder.run(&["--seed", "1", "-e", code]);
    assert_eq!((run.err.matches("\"ran\"").count(), &*run.out), (12, "1\n"), "{run:?}");
    assert!(!folder.run(&["--seed", "1", "-e", code]).err.contains("\"ran\""));
}
