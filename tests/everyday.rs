//! The small things that come up every few minutes.

use crate::harness::{Folder, eval, has};

/// A trial that returns one of each kind of result.
const RICH: &str = r##"|t| {
    print("running");
    #{
        curve: [t.n, 0.5, (), "a", [true]],
        nested: #{inner: #{"$grid": 1}, empty: [], count: unique_paths(grid(40, 40))},
        cells: grid([[t.n], ["#"]]),
        level: puzzle(["SkDG"], #{moves: "four", name: "One", legend: #{k: #{gives: "key"}, D: #{needs: "key"}}}),
    }
}"##;

#[test]
fn results_of_every_kind_survive_a_journal_and_json() {
    for name in ["()", "\"rich\""] {
        let code = format!(
            r#"let t = sweep(#{{n: [1, 2]}}, #{{journal: "j", name: {name}}}, {RICH});
            for path in ["t.json", "t.jsonl"] {{
                save(t, path);
                assert(load_table(path) == t && to_array(load_table(path)) == to_array(t));
            }}
            print(t[1].curve, t[1].nested.inner, type_of(t[1].cells), t[1].level.name);"#
        );
        let folder = Folder::with(&[("s.rhai", &code)]);
        let wanted = "[2, 0.5, (), \"a\", [true]] #{\"$grid\": 1} Grid One\n";
        assert_eq!(folder.run(&["run", "s"]).success(), format!("running\nrunning\n{wanted}"));
        assert_eq!(folder.run(&["run", "s"]).success(), wanted);
    }
}

#[test]
fn infinity_inside_a_result_survives_a_journal_but_not_json() {
    let folder = Folder::new();
    let sweep = r#"sweep(#{}, #{journal: "j", name: "a"}, |t| [1.0 / 0.0])"#;
    for _ in 0..2 {
        assert_eq!(folder.eval(&format!("{sweep}[0].value")), "[inf]");
    }
    folder.run(&["-e", &format!(r#"save({sweep}, "t.json")"#)]).ends(1, "cannot hold the number");
}

#[test]
fn compound_results_are_printed_short_and_saved_as_text_in_a_csv() {
    let folder = Folder::new();
    let printed = folder.eval(
        r#"let t = table([#{a: [1, 2], b: to_array(0..99), g: grid([[1, -2]])}]);
        save(t, "t.csv");
        assert_eq(grid(load_table("t.csv")[0].g), [[1, -2]]);
        t"#,
    );
    has(printed, "[1, 2]  <array of 99 items>  <Grid 1×2>");
    folder.run(&["-e", "summary(sweep(#{}, |t| [1]))"]).ends(1, "holds arrays");
    folder.run(&["-e", "sweep(#{}, |t| [solve([[1]])])"]).ends(1, "found a Solution");
}

#[test]
fn a_row_with_nan_can_be_read() {
    assert_eq!(eval("sweep(#{}, |t| #{a: [0.0 / 0.0]})[0].a.len()"), "1");
}

#[test]
fn arrays_and_several_columns_are_plotted() {
    let folder = Folder::new();
    for (call, lines, title) in [
        ("plot([3, 1, 2])", 1, "value by index"),
        (r#"plot([3, 1, 2], #{title: "Loss", log_y: true})"#, 1, "Loss"),
        (
            "plot(sweep(#{k: 1..3}, #{trials: 2}, |t| (0..200).map(|i| i * t.trial)))",
            2,
            "value by index",
        ),
        ("plot(1..=3, [1, 4, 9])", 1, "y by x"),
        (r#"plot([1, 2], [1, 4], #{y_label: "cost"})"#, 1, "cost by x"),
        (r#"plot([#{a: 1, b: 2}, #{a: 2, b: 4}], #{y: ["a", "b"]})"#, 2, "a, b by index"),
        (
            r#"plot(sweep(#{n: 1..3, k: 1..3}, |t| #{a: t.n, b: t.k}), #{x: "n", y: ["a", "b"]})"#,
            4,
            "a, b by n",
        ),
    ] {
        has(folder.eval(&format!(r#"let p = {call}; save(p, "p.svg"); p"#)), title);
        assert_eq!(folder.read("p.svg").matches("<polyline").count(), lines, "{call}");
    }
    folder.run(&["-e", "plot([1, 2], [1])"]).ends(1, "`xs` has 2 values, but `ys` has 1");
    folder.run(&["-e", "plot(sweep(#{n: 1..3}, |t| 1))"]).ends(1, "`x` is required");
}

#[test]
fn ranges_and_rows_are_read_as_arrays_are() {
    for sequence in ["(1..4)", "(1..=3)", "range(1, 4, 1)", "g[0]", "G[0]", "p[0]"] {
        let code = format!(
            "let g = grid([[1, 2, 3]]); const G = g; let p = puzzle(g);
            let s = {sequence};
            [{sequence}.map(|x| x * 2), s.filter(|x| x > 1), sum(s), max(s), mean(s), s.len(),
             s.some(|x| x == 2), s.reduce(|a, b| a + b, 0), s.index_of(3), join(s, \"-\"),
             {sequence}.to_array().len(), s.zip(s, |a, b| a * b)]"
        );
        let wanted = r#"[[2, 4, 6], [2, 3], 6, 3, 2.0, 3, true, 6, 2, "1-2-3", 3, [1, 4, 9]]"#;
        assert_eq!(eval(&code), wanted, "{sequence}");
    }
    assert_eq!(eval("range(0.0, 1.0, 0.5).map(|x| x * 2)"), "[0.0, 1.0]");
}

#[test]
fn calls_from_python_work() {
    for (code, wanted) in [
        ("to_array(range(3))", "[0, 1, 2]"),
        ("[max(1, 7, 3), min(4, 2.5, 9, 3, 8), max(1, 2)]", "[7, 2.5, 2]"),
        (r#"[max(["a", "cc", "dd"], |w| w.len()), min(-2..3, |x| x * x)]"#, r#"["cc", 0]"#),
        ("max(table([#{a: 1}, #{a: 5}]), |row| row.a).a", "5"),
        (r#"const M = #{a: 1}; [M.get("a", 0), M.get("b", 0)]"#, "[1, 0]"),
        (
            r#"print("a", 1, [2]); print(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12); 0"#,
            "a 1 [2]\n1 2 3 4 5 6 7 8 9 10 11 12\n0",
        ),
    ] {
        assert_eq!(eval(code), wanted, "{code}");
    }
    Folder::new().run(&["-e", "max(1, (), 3)"]).ends(1, "cannot be compared");
    for closure in ["[1].map(x => x + 1)", "let f = x => x + 1;", "[1].map(lambda x: x)"] {
        Folder::new().run(&["-e", closure]).ends(2, "|x| x + 1");
    }
}

#[test]
fn weights_decide_how_often_a_choice_is_drawn() {
    let code = "seed(1);
        let draws = (0..4000).map(|i| random([0, 9, 1, 9], [3, 0, 1, 0]));
        [max(draws), abs(mean(draws) - 0.25) < 0.03]";
    assert_eq!(eval(code), "[1, true]");
    Folder::new().run(&["-e", "random([1, 2], [1])"]).ends(1, "but 1 weights");
    Folder::new().run(&["-e", "random([1], [0])"]).ends(1, "above 0");
}

#[test]
fn games_with_equal_states_have_the_same_future() {
    let code = r##"
        let legend = #{
            "!": 3, k: #{gives: "key"}, D: #{takes: "key"}, "_": #{carries: "onward"},
            "%": #{becomes: "#"}, x: #{when: [#{beats: [1], cell: -2}]},
        };
        let merged = 0;
        for rules in [#{health: 4}, #{health: 4, max_moves: 5}, #{max_health: 4}] {
            let p = puzzle(["S!x%", "k_DG"], rules + #{moves: "four,W", period: 2, legend: legend});
            let futures = dict();
            let games = [replay(p, "")];
            for depth in 0..5 {
                let next = [];
                for game in games {
                    let after = game.legal_moves.map(|move| moved(game, move));
                    let future = [game.legal_moves, after.map(|game| game.state)];
                    if game.state in futures { merged += 1; }
                    assert_eq(futures.get(game.state, future), future);
                    futures[game.state] = future;
                    next += after;
                }
                games = next;
            }
        }
        merged > 100"##;
    assert_eq!(eval(code), "true");
}

#[test]
fn a_length_counts_moves_and_not_letters() {
    let code = r##"let s = solve(grid(3, 3), #{moves: "eight"});
        [s.length, replay(s.puzzle, s.route).length, solve([[0, "#", 0]]).length]"##;
    assert_eq!(eval(code), "[2, 2, ()]");
}

#[test]
fn a_door_never_takes_the_initial_of_another_colour() {
    let code = r#"puzzle(grid(1, 5, -1), #{objects: [
        #{at: [0, 1], needs: "green"}, #{at: [0, 2], needs: "red"}, #{at: [0, 3], needs: "blue"},
    ]})"#;
    let shown = eval(code);
    let symbol =
        |item| shown.lines().find(|line| line.contains(item)).unwrap().trim().chars().next();
    assert_eq!(["green", "red", "blue"].map(symbol), [Some('D'), Some('R'), Some('B')], "{shown}");
}

#[test]
fn a_closure_can_read_the_variable_that_a_method_only_reads() {
    for (code, wanted) in [
        ("let a = [1, 2]; a.map(|x| x + a.len()).filter(|x| x > a[1] + 1)", "[4]"),
        ("let m = #{k: 2, all: [1, 2]}; m.all.map(|x| x * m.k).len()", "2"),
        (r#"let r = replay([[0, 0]], ""); r.legal_moves.map(|by| moved(r, by).at)"#, "[[0, 1]]"),
        ("let t = table([#{a: 1}, #{a: 2}]); t.filter(|row| row.a > t[0].a).len()", "1"),
    ] {
        assert_eq!(eval(code), wanted, "{code}");
    }
}
