//! Loading, reshaping, summing up and drawing tables.

use crate::harness::{Folder, eval};

#[test]
fn every_saved_table_loads_back_equal() {
    let code = r#"
        let texts = ["007", "12", "true", "", " x ", "NA", "=1+1", "'=x", "'q", "-5", "a,\"b\";\r\nc", "1,234", "inf", "é\t", "sep=;"];
        let rows = texts.map(|text, i| #{text: text, "1": i, "": i * 0.1, mixed: [1, 2.5, "x", true, ()][i % 5]});
        rows += [#{}, #{"1": unique_paths(grid(40, 40)), "": -1e-300}, #{}];
        for t in [table(rows), table([#{a: 1}, #{a: ()}, #{a: 2}]), table([#{a: "x;y"}]), table([#{a: 1, "b;c": "x;y"}]), sweep(#{n: 1..3}, |t| t.n > 1)] {
            for ending in ["csv", "json", "jsonl"] {
                save(t, `t.${ending}`);
                assert_eq(to_json(load_table(`t.${ending}`)), to_json(t));
                assert_eq(load_table(`t.${ending}`), t);
            }
        }
        save(table([#{a: 1.0 / 0.0}, #{a: 0.0 / 0.0}]), "t.csv");
        save(table([], ["a", "b"]), "empty.csv");
        [load_table("t.csv").column("a"), load_table("empty.csv").columns]"#;
    assert_eq!(eval(code), r#"[[inf, NaN], ["a", "b"]]"#);
}

#[test]
fn a_table_as_other_programs_save_it_gives_the_same_rows() {
    let folder = Folder::new();
    let utf16 = |text: &str| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    };
    for file in [
        b"\xef\xbb\xbfside,mean,ok,note\r\n5,-0.25,TRUE,\"a, \xc3\xa9\"\r\n20,,FALSE,b\r\n,,,\r\n".to_vec(),
        b"sep=;\nside;mean;ok;note;\n5;-0,25;True;a, \xc3\xa9;\n20;#N/A;False;b;\n".to_vec(),
        b"Results,,,\n\n\"side\",\"mean\",\"ok\",\"note\"\n5,-2.5E-01,TRUE,\"a, \xc3\xa9\"\n20,NA,FALSE,\"b\"".to_vec(),
        "\"side\",\"mean\",\"ok\",\"note\"\r\"5\",\"−0.25\",\"true\",\"a, é\"\r\"20\",\"\",\"false\",\"b\"\r".into(),
        utf16("side\tmean\tok\tnote\r\n 5 \t-0,25\ttrue\ta, é\r\n20\t\tfalse\tb\r\n"),
    ] {
        folder.write("t.csv", &file);
        let wanted = r#"[{"side":5,"mean":-0.25,"ok":true,"note":"a, é"},{"side":20,"mean":null,"ok":false,"note":"b"}]"#;
        assert_eq!(folder.eval(r#"to_json(load_table("t.csv"))"#), wanted, "{}", String::from_utf8_lossy(&file));
    }
    for (text, message) in [
        ("", "it is empty"),
        ("1,2\n3,4", "line 1 holds values"),
        ("a,b\r\n\r\n1,2\r\n3", "line 4 has 1 field, but the header has 2"),
        ("a,b\n1,\"x\n2,y", "line 2 has a quote that is never closed"),
        ("a;b\n5;2.155", "line 2 has 2.155"),
        ("a\tb\n1\t1,234", "line 2 has 1,234"),
        ("a,a\n1,2", "two columns would be called `a`"),
    ] {
        folder.write("t.csv", text);
        folder.run(&["-e", r#"load_table("t.csv")"#]).ends(1, message);
    }
    folder.write("t.csv", "side;need, mean\n5;21,6");
    assert_eq!(folder.eval(r#"to_json(load_table("t.csv"))"#), r#"[{"side":5,"need, mean":21.6}]"#);
    folder.write("t.csv", "a\n1\n\n3\n");
    folder.run(&["-e", r#"load_table("t.csv")"#]).ends(0, "skipped empty lines");
    folder.write("t.csv", "a\n999\n\"1,234\"");
    folder
        .run(&["-e", r#"load_table("t.csv")"#])
        .ends(0, r#"`a` has both numbers and text, such as "1,234""#);
}

#[test]
fn load_points_a_table_of_results_to_load_table() {
    let folder = Folder::with(&[("bad.csv", "1,2\n3,x")]);
    folder.eval(
        r#"let t = sweep(#{n: 1..3}, |t| 0.5);
        save(t, "t.csv");
        save(t, "t.json");
        save(table([#{a: 1, b: -2}]), "whole.csv")"#,
    );
    for (file, status) in [("t.csv", 1), ("t.json", 1), ("whole.csv", 0)] {
        folder.run(&["-e", &format!("load({file:?})")]).ends(status, "use `load_table`");
    }
    assert!(!folder.run(&["-e", r#"load("bad.csv")"#]).err.contains("load_table"));
}

#[test]
fn groups_last_through_every_reshaping_and_through_a_file() {
    let folder = Folder::new();
    let code = r#"
        let t = sweep(#{a: [1, 2], b: ["x", "y"]}, #{trials: 2}, |t| t.a * 10 + t.trial);
        let all = sorted(t + sweep(#{a: [2.0, 3], b: ["x"]}, |t| 23), |row| -row.trial).with_column("half", |row| row.value / 2.0);
        assert_eq(summary(all, "half").column("mean"), [5.25, 5.25, 32.0 / 3, 10.25, 11.5]);
        assert_eq(summary(all, #{by: "b"}).column("count"), [6, 4]);
        assert_eq(summary(t.with_column("a", |row| 0)).len(), 2);
        let alike = sweep(#{f: [|| 1, || 2]}, |t| t.f.call());
        assert_eq(summary(sorted(alike + alike, "value")).column("mean"), [1, 2]);
        assert_eq(sorted(all, ["b", "value"]).column("value"), [10, 11, 20, 21, 23, 23, 10, 11, 20, 21]);
        save(t, "t.csv");
        assert_eq(summary(load_table("t.csv"), #{by: ["a", "b"]}), summary(t));
        assert_eq(`${plot(load_table("t.csv"), #{x: "a"})}`, `${plot(t, #{x: "a"})}`);
        let scaled = summary(t).with_column("mean", |row| row.mean * 100);
        assert_eq(`${plot(scaled, #{x: "a"})}`.contains("|"), false);
        assert_eq(`${plot(summary(t), #{x: "a"})}`.contains("|"), true);
        save(summary(t), "s.csv");
        assert_eq(`${plot(load_table("s.csv"), #{x: "a"})}`, `${plot(summary(t), #{x: "a"})}`);
        assert_eq(summary(load_table("t.csv")), summary(t));
        summary(table(t, ["b", "value"])).column("b")"#;
    assert_eq!(folder.eval(code), r#"["x", "y"]"#);
}

/// The expected values are numpy's.
#[test]
fn statistics_are_numpys() {
    let code = r#"
        let a = [3, 1.5, (), 8, -2, 4];
        let line = fit([[1, 2], [2, 3], [4, 9], [5, ()], [8, 20]].map(|p| #{x: p[0], y: p[1]}), #{x: "x", y: "y", log: true});
        print([mean(a), sd(a), median(a), quantile(a, 0.9), line.slope, line.intercept, line.slope_se, line.r2].map(|x| round(x, 6)));
        print([mean([]), mean([1, 0.0 / 0.0]), quantile([1, 2], 1), median(grid([[1, 2, 9]]))]);
        histogram([0, 1, 2, 3, 3, 6], #{bins: 2})"#;
    let printed = eval(code);
    assert!(printed.starts_with("[2.9, 3.646917, 3.0, 6.4, 1.155075, 0.545224, 0.135297, 0.973293]\n[(), NaN, 2.0, 2.0]\n"), "{printed}");
    assert!(
        printed.contains("0 to 3 │") && printed.lines().skip(3).all(|bar| bar.ends_with(" 3")),
        "{printed}"
    );
    assert_eq!(
        eval("histogram(linspace(0, 1, 11), #{bins: 10})")
            .lines()
            .filter(|bar| bar.ends_with(" 1"))
            .count(),
        9
    );
    Folder::new()
        .run(&["-e", r#"fit([#{x: 0, y: 1}, #{x: 1, y: 2}], #{x: "x", log: true})"#])
        .ends(1, "`x` has 0");
    Folder::new()
        .run(&["-e", r#"fit([#{x: 1, y: 1}, #{x: 1, y: 2}], #{x: "x"})"#])
        .ends(1, "different numbers in `x`");
}

#[test]
fn a_heat_map_keeps_each_cell_in_its_place_and_stays_small() {
    let folder = Folder::new();
    let code = r##"
        save(heatmap([[0, 9, "#"], [9, 9, 0]]), "small.png");
        save(heatmap(random_grid(1500, 1500, 0..1000), #{title: "<&>"}), "large.svg");
        heatmap(sweep(#{x: [10, 9], y: [1, 2], z: [0, 1]}, |t| if t.x + t.y < 12 { t.x * t.y + t.z }), #{x: "x", y: "y"})"##;
    let run = folder.run(&["-e", code]);
    assert!(run.out.contains("Pools every value of z"), "{run:?}");
    assert!(run.out.contains("Leaves out 2 of 8 values"), "{run:?}");
    assert!(run.out.contains("2 │██18.5\n1 │··9.5  ··10.5\n"), "{}", run.out);
    let pixels = crate::harness::pictures::colours(&folder.path("small.png")).concat();
    assert!(
        pixels.len() == 6
            && pixels[0] == pixels[5]
            && pixels[1] == pixels[3]
            && pixels[0] > pixels[1]
            && pixels[2] == [128; 3]
    );
    let large = folder.read("large.svg");
    assert!(
        large.len() < 2_000_000
            && large.contains("mean of 2×2 cells")
            && large.contains("&lt;&amp;&gt;")
    );
}

#[test]
fn tables_from_pandas_numpy_and_earlier_releases_are_read() {
    let rows = |name: &str, text: &str| {
        Folder::with(&[(name, text)]).run(&["-e", &format!("to_array(load_table({name:?}))")])
    };
    for (name, text, wanted) in [
        (
            "t.json",
            r#"{"a":{"0":1,"1":3},"b":{"0":2.0,"1":null}}"#,
            "[#{a: 1, b: 2.0}, #{a: 3, b: ()}]",
        ),
        ("t.csv", "# a,b\n1.0e+00,2.0e+00\n", "[#{a: 1.0, b: 2.0}]"),
        ("t.csv", "# a\n1.0e+00\n", "[#{a: 1.0}]"),
        ("t.csv", "# made, today\na,b\n1,2\n", "[#{a: 1, b: 2}]"),
        ("t.csv", "# id,who\na,ada\n", r##"[#{"# id": "a", who: "ada"}]"##),
    ] {
        assert_eq!(rows(name, text).success().trim_end(), wanted, "{text}");
    }
    for other in [r#"{"0":{"a":1}}"#, r#"{"columns":["a"],"data":[[1]]}"#] {
        rows("t.json", other).ends(1, r#"orient="records""#);
    }
}

#[test]
fn a_figure_has_labels_ranges_and_curves() {
    let folder = Folder::new();
    let options = r#"#{x: "n", x_label: "size", y_label: "<time>", x_range: [0, 3], y_range: [0, 10], curves: #{theory: |x| x * x, limit: 8}}"#;
    let shown = folder.eval(&format!(
        r#"let figure = plot(sweep(#{{n: 1..=5}}, |t| t.n * t.n), {options});
        save(figure, "f.svg");
        figure"#
    ));
    assert!(
        shown.starts_with("<time> by size")
            && shown.ends_with("  o data\n  - limit\n  ~ theory")
            && !shown.contains("value"),
        "{shown}"
    );
    assert_eq!(
        shown.lines().filter(|line| line.contains(['│', '┤']) && line.contains('o')).count(),
        3,
        "{shown}"
    );
    let svg = folder.read("f.svg");
    assert!(
        svg.contains("&lt;time&gt;")
            && svg.matches("stroke-dasharray").count() == 2
            && !svg.contains(">25<"),
        "{svg}"
    );

    let bars = folder.eval(r#"histogram([0.0, 0.5, 1.0, 4.0], #{bins: 2, density: true, x_label: "gap", curves: #{flat: 0.25}})"#);
    assert!(
        bars.contains(" 0.375\n") && bars.contains("- 0.125\n") && bars.contains("gap │ density"),
        "{bars}"
    );
    assert!(
        folder
            .eval(
                r#"heatmap(sweep(#{a: 1..3, b: 1..3}, |t| 1), #{x: "a", y: "b", x_label: "width"})"#
            )
            .contains("width")
    );
    for (call, message) in [
        (r#"plot(t, #{x: "n", y_range: [2, 1]})"#, "with the lower first"),
        (r#"plot(t, #{x: "n", log_y: true, y_range: [0, 1]})"#, "a range above 0"),
        (r#"plot(t, #{x: "n", curves: [1]})"#, "a map from each"),
        (r#"plot(t, #{x: "n", curves: #{a: |x| "no"}})"#, "a number or a closure"),
        (r#"heatmap(t, #{x: "n", y: "trial", curves: #{a: 1}})"#, "unknown option `curves`"),
        (r#"save(plot(t, #{x: "n"}), "f.pdf")"#, "can be saved as .svg;"),
    ] {
        folder
            .run(&["-e", &format!("let t = sweep(#{{n: 1..=5}}, |t| t.n); {call}")])
            .ends(1, message);
    }
}

#[test]
fn what_an_experimenter_stumbled_on() {
    let folder = Folder::with(&[(
        "s.rhai",
        "let t = table([#{v: 2}]);\nlet a = [t]; a.retain(|t| a.len() > 1)",
    )]);
    for words in ["uses `a` while", "s.rhai:2:", "copy it first"] {
        folder.run(&["run", "s.rhai"]).ends(1, words);
    }
    let summed = folder.eval(
        "let s = summary(sweep(#{mean: [5], sd: [2]}, #{trials: 2}, |t| \
         #{got: t.trial}))[0]; [s.mean_param, s.sd_param, s.mean]",
    );
    assert_eq!((&*summed, &*folder.eval("to_array(range(0, 10, 5))")), ("[5, 2, 0.5]", "[0, 5]"));
}
