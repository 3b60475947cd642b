//! Sweeps, journals, shards, tables and plots.

use crate::harness::{Folder, eval};

/// Two sweeps, with a captured variable of which each trial changes a copy, and randomness all around them.
const SCRIPT: &str = r#"
    arg("extra", 0);
    let base = [random(0..1000)];
    let options = #{trials: 50, journal: arg("journal", "")};
    let first = sweep(#{a: 0..3, b: ["x", "y"]}, options, |t| {
        let base = base;
        base.push(t.a);
        #{n: sum(base) + random(0..1000), x: random(), odd: if t.trial == 7 { 1.0 / 0.0 }}
    });
    let second = sweep(#{}, options, |t| random(0..1000));
    print([to_array(first), to_array(second), summary(first, "odd").column("count"), random()]);
"#;

fn unbroken(seed: &str) -> String {
    Folder::with(&[("s.rhai", SCRIPT)])
        .run(&["run", "s", "--seed", seed, "--threads", "1"])
        .success()
}

#[test]
fn the_rows_are_the_same_for_any_number_of_threads() {
    for threads in ["2", "7"] {
        assert_eq!(
            Folder::with(&[("s.rhai", SCRIPT)])
                .run(&["run", "s", "--seed", "5", "--threads", threads])
                .success(),
            unbroken("5")
        );
    }
    assert_ne!(unbroken("5"), unbroken("6"));
}

#[test]
fn a_rows_seed_replays_its_trial() {
    assert_eq!(
        eval(
            "let row = sweep(#{n: [1, 2]}, #{trials: 3}, |t| random())[4]; seed(row.seed);
             [row.n, row.trial, random() == row.value]"
        ),
        "[2, 1, true]"
    );
}

#[test]
fn a_param_may_be_a_range_with_a_step() {
    assert_eq!(eval(r#"sweep(#{n: range(2, 8, 2)}, |t| t.n).column("value")"#), "[2, 4, 6]");
}

#[test]
fn an_error_names_the_first_trial_that_failed() {
    let folder = Folder::new();
    let run = folder.run(&[
        "--threads",
        "4",
        "-e",
        "sweep(#{n: 0..9}, #{trials: 500}, |t| assert(t.n < 3 || t.trial < 20))",
    ]);
    run.ends(1, "in the sweep, with n = 3, trial = 20, seed = ");
    folder.run(&["-e", "sweep(#{n: [1]}, |t| #{n: 1})"]).ends(1, "two columns would be called `n`");
    folder.run(&["-e", "sweep(#{n: [1]}, |t| 0..1)"]).ends(1, "a number, a bool");
}

#[test]
fn a_torn_journal_resumes_to_the_same_rows_without_a_seed() {
    let folder = Folder::with(&[("s.rhai", SCRIPT)]);
    let first = folder.run(&["run", "s", "journal=j"]).success();
    for entry in folder
        .path("j")
        .read_dir()
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| entry.path().extension().unwrap() == "jsonl")
    {
        let bytes = std::fs::read(entry.path()).unwrap();
        std::fs::write(entry.path(), &bytes[..bytes.len() / 2]).unwrap();
    }
    assert_eq!(folder.run(&["run", "s", "journal=j"]).success(), first);
}

#[cfg(unix)]
#[test]
fn a_killed_sweep_does_not_repeat_its_finished_trials() {
    let code = r#"let t = sweep(#{}, #{trials: 40, journal: "j"}, |t| {
        if t.trial == 25 && files("go").is_empty() { save("", "stuck"); loop {} }
        debug(t.trial); random()
    }); print(t.len())"#;
    let folder = Folder::with(&[("s.rhai", code)]);
    folder.sh("dungeon run s --threads 1 2>/dev/null & until [ -e stuck ]; do sleep 0.01; done; kill -9 $!; touch go").success();
    let resumed = folder.run(&["run", "s"]);
    resumed.ends(0, "the journal has 25 of 40 trials");
    let trials_run = resumed
        .err
        .lines()
        .filter(|line| line.starts_with("note: ") && line[6..].parse::<u8>().is_ok());
    assert_eq!((resumed.out.as_str(), trials_run.count()), ("40\n", 15));
}

#[test]
fn a_journal_of_anything_else_is_refused() {
    let folder =
        Folder::with(&[("s.rhai", SCRIPT), ("other.rhai", &SCRIPT.replace("1000", "999"))]);
    folder.run(&["run", "s", "journal=j", "--seed", "1"]).success();
    folder.run(&["run", "s", "journal=j", "--seed", "2"]).ends(1, "was made with the seed 1");
    folder
        .run(&["run", "s", "journal=j", "extra=1", "--seed", "1"])
        .ends(1, "with other arguments");
    folder.run(&["run", "other", "journal=j", "--seed", "1"]).ends(1, "by another script");
}

#[test]
fn shards_take_one_sweep_at_a_time_and_a_last_run_goes_on() {
    let folder = Folder::with(&[("s.rhai", SCRIPT)]);
    let run =
        |more: &[&str]| folder.run(&[&["run", "s", "journal=j", "--seed", "5"], more].concat());
    for shard in ["2/3", "1/3", "3/3", "1/2", "2/2"] {
        assert_eq!(run(&["--shard", shard]).success(), "");
    }
    assert_eq!(run(&[]).success(), unbroken("5"));
    // Two headers and five shards' records: the last run had nothing to add.
    assert_eq!(folder.path("j").read_dir().unwrap().count(), 7);
    folder.run(&["run", "s", "--shard", "1/2"]).ends(1, "`journal`");
}

#[test]
fn intervals_are_students_and_wilsons() {
    // The figures are SciPy's.
    let interval = |data: &str| {
        eval(&format!("let s = summary({data})[0]; [s.ci_low, s.ci_high].map(|x| round(x, 4))"))
    };
    assert_eq!(interval("[1, 2, 3, 4, 5]"), "[1.0368, 4.9632]");
    assert_eq!(interval("linspace(1, 11, 11)"), "[3.7719, 8.2281]");
    assert_eq!(interval("linspace(1, 10, 10).map(|x| x <= 3)"), "[0.1078, 0.6032]");
}

#[test]
fn a_users_text_stays_text_in_csv_and_svg() {
    let folder = Folder::new();
    folder.eval(
        r#"let t = table([#{"=a": "=1+1", b: -1, c: "x,\"y\""}, #{b: 0.5, c: "<i>"}]);
         save(t, "t.csv"); save(plot(t, #{x: "c", by: "c", title: "<&>\x01"}), "p.svg")"#,
    );
    assert_eq!(folder.read("t.csv"), "'=a,b,c\n'=1+1,-1,\"x,\"\"y\"\"\"\n,0.5,<i>\n");
    let picture = folder.read("p.svg");
    assert!(
        picture.contains("&lt;&amp;&gt;")
            && picture.contains("c = &lt;i&gt;")
            && !picture.contains("<i>")
            && !picture.contains('\x01')
    );
}

#[test]
fn odd_data_is_drawn_or_refused() {
    let folder = Folder::new();
    for data in [
        "[5]",
        "[0.0, 0.0]",
        "[true, false]",
        "[-1e-30, 1e30]",
        "[1e300, 1e300]",
        "[1, (), 1.0 / 0.0]",
    ] {
        let printed = folder.eval(&format!(
            r#"print(histogram({data}));
             let p = plot({data}.map(|v, i| #{{i: i, value: v}}), #{{x: "i"}});
             save(p, "p.svg"); p"#
        ));
        assert!(
            printed.contains('█') && printed.contains('o') && !folder.read("p.svg").contains("NaN"),
            "{printed}"
        );
    }
    folder.run(&["-e", "histogram([()])"]).ends(1, "no finite numbers");
    folder.run(&["-e", "summary([#{a: 1, b: 2}])"]).ends(1, "say which column: there are a, b");
}

#[test]
fn a_big_count_stays_a_number_in_a_table_and_a_journal() {
    let code = r#"let t = sweep(#{n: [3, 40]}, #{journal: "j"}, |t| unique_paths(grid(t.n, t.n)));
        [t[1].value > 5, t[1].value % 1000, summary(t)[1].mean > 1e22]"#;
    let folder = Folder::new();
    for _first_and_resumed in 0..2 {
        assert_eq!(folder.eval(code), "[true, 600, true]");
    }
}

#[test]
fn a_filtered_sweep_keeps_its_groups() {
    let code = r#"let t = sweep(#{n: [1, 2, 3]}, #{trials: 4}, |t| t.n * t.trial);
        let s = summary(t.filter(|row| row.value > 3)); [s.column("n"), s.column("mean")]"#;
    assert_eq!(eval(code), "[[2, 3], [5.0, 7.5]]");
    assert_eq!(eval("summary(sweep(#{n: [1]}, |t| 1).filter(|row| false)).len()"), "0");
}

#[test]
fn a_power_law_is_straight_on_logarithmic_axes() {
    let plot = |values| {
        format!(
            r#"plot(sweep(#{{n: {values}}}, |t| t.n * t.n), #{{x: "n", log_x: true, log_y: true}})"#
        )
    };
    let folder = Folder::new();
    folder.eval(&format!(r#"save({}, "p.svg")"#, plot("[1, 10, 100]")));
    // The middle point lies half way across and half way up.
    assert!(folder.read("p.svg").contains(r#"points="84 366 344 206 604 46""#));
    folder.run(&["-e", &plot("[0, 1]")]).ends(1, "needs numbers above 0, but `n` has 0");
}

#[cfg(unix)]
#[test]
fn a_journal_sees_captured_values_that_have_no_json() {
    use crate::harness::terminal::Shell;
    for (first, second) in [
        ("1..=1", "7..=7"),
        ("[1..2]", "[1..3]"),
        ("range(0, 4, 2)", "range(0, 6, 2)"),
        ("|| 1", "|| 7"),
        ("{ let k = 1; || k }", "{ let k = 7; || k }"),
    ] {
        let folder = Folder::new();
        let shell = &mut Shell::plain(&folder, &["--seed", "1"]);
        let mut sweep = |value| {
            shell.enter(":reset");
            shell.enter(&format!("seed(1); let r = {value};"));
            shell.enter(r#"sweep(#{}, #{journal: "j"}, |t| type_of(r)).len()"#)
        };
        assert_eq!(sweep(first), "1");
        assert!(sweep(second).contains("captured values"), "{second}");
    }
}

#[test]
fn a_method_that_only_looks_like_a_built_in_one_changes_no_other_trial() {
    let folder = Folder::with(&[("m.rhai", "fn array.len() { this[0] += 1 }")]);
    for (captured, trial) in [
        ("let o = #{n: 0, len: || { this.n += 1 }};", "o.len(); o.n"),
        ("fn b() { this.n += 1 } let o = [#{n: 0, get: Fn(\"b\")}];", "o[0].get(); o[0].n"),
        ("import \"m\" as m; let o = [0];", "o.len(); o[0]"),
        ("let o = [0];", "import \"m\" as m; o.len(); o[0]"),
    ] {
        let code =
            format!("{captured} sweep(#{{}}, #{{trials: 4}}, |t| {{ {trial} }}).column(\"value\")");
        folder.run(&["--seed", "1", "-e", &code]).ends(1, "a trial cannot change");
    }
}

#[test]
fn a_plot_pools_nothing_in_silence() {
    let plot = |values: usize| {
        let code =
            format!(r#"plot(sweep(#{{a: 0..3, b: 0..{values}}}, |t| t.a * t.b), #{{x: "a"}})"#);
        Folder::new().run(&["--seed", "1", "-e", &code])
    };
    let few = plot(2);
    assert!(
        few.out.contains("b = 0") && few.out.contains("b = 1") && few.err.is_empty(),
        "{few:?}"
    );
    assert!(plot(20).success().contains("Pools every value of b."));
}

#[test]
fn a_plot_takes_one_and_one_point_zero_as_one_value() {
    let plot = |one: &str| {
        eval(&format!(
            r#"plot([#{{x: 1, y: 0}}, #{{x: {one}, y: 2}}, #{{x: 2, y: 5}}], #{{x: "x"}})"#
        ))
    };
    assert_eq!(plot("1.0"), plot("1"));
}

#[test]
fn close_values_print_apart() {
    let table = eval(r#"table(sweep(#{p: linspace(0.5927, 0.5928, 5)}, |t| 0), ["p"])"#);
    let words: Vec<_> = table.split_whitespace().collect();
    assert_eq!(words, ["p", "0.592700", "0.592725", "0.592750", "0.592775", "0.592800"]);
}

#[test]
fn a_logarithmic_axis_fits_its_data() {
    let plot = eval(r#"plot(sweep(#{n: [10, 18, 26]}, |t| 0), #{x: "n", log_x: true})"#);
    let ticks = plot.lines().skip_while(|line| !line.contains('└')).nth(1).unwrap();
    let ticks: Vec<f64> = ticks.split_whitespace().map(|tick| tick.parse().unwrap()).collect();
    assert!(ticks.len() > 1 && ticks.iter().all(|tick| (9.0..=30.0).contains(tick)), "{plot}");
}
