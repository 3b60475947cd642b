//! A journal gives what a fresh run would, and no trial sees what another has left.

use dungeon_core::Random;

use crate::harness::Folder;

/// Ways for a trial to come to the functions `f0` to `f2`, the modules and the files.
const WAYS: &[&str] = &[
    "f0(1)",
    "[1, 2, 3].index_of(t.rule)",
    "index_of([1, 2, 3], t.rule, 0)",
    r#"[4].reduce("f" + 2, t.n | 2)"#,
    r#"[4].reduce("f" + 2, || 0)"#,
    r#"[4].reduce_rev("f" + 2)"#,
    r#"by_name.call([1], "f" + 0)[0]"#,
    r#"eval("f" + "0(1)")"#,
    "1 in 5",
    "m::f()",
    "m::inner::f()",
    "m::count.call()",
    "m::hidden()",
    "global::COUNT.call()",
    "kept.call()",
    r#"{ import "b" as own; own::f() + own::count.call() }"#,
    r#"read_json("k.json")"#,
];

/// The files of an experiment, each number of which an edit may change.
fn files(
    way: &str,
    [f0, f1, f2, has, a, b, inner, k, start, calls, order]: [i64; 11],
) -> [(&'static str, String); 5] {
    let module = |value| {
        format!(
            r#"import "inner" as inner;
                let n = {start};
                export const next = || n += 1;
                export const count = || n;
        let h = 0; const HIDDEN = |step| {{ if step {{ h += 1; }} h }};
        fn step() {{ global::HIDDEN.call(true); }} fn hidden() {{ global::HIDDEN.call(false) }} fn f() {{ {value} }}"#
        )
    };
    let order = [r#"["a", "b", "a"]"#, r#"["b", "a", "b"]"#, r#"["a", "a"]"#][order as usize];
    let script = format!(
        r#"fn f0(x) {{ {f0} }} fn f1(x) {{ x > {f1} }} fn f2(sum, x) {{ {f2} }} fn contains(all, x) {{ x == {has} }}
        let count = {start}; const COUNT = || count; let by_name = Fn("map");
        for file in {order} {{
            import file as m; let kept = m::count;
            for i in 0..{calls} {{ m::next.call(); m::step(); }}
            let options = #{{name: "x", journal: arg("journal", ""), trials: 2}};
            print(sweep(#{{n: [1], rule: ["f1"]}}, options, |t| `${{{way}}}`).column("value"));
        }}"#
    );
    [
        ("s.rhai", script),
        ("a.rhai", module(a)),
        ("b.rhai", module(b + 5)),
        ("inner.rhai", format!("fn f() {{ {inner} }}")),
        ("k.json", k.to_string()),
    ]
}

#[test]
fn after_any_edits_a_journalled_run_is_a_fresh_one() {
    let random = &mut Random::new(1);
    for way in WAYS {
        let folder = Folder::new();
        let mut numbers = [0; 11];
        for _ in 0..6 {
            files(way, numbers).iter().for_each(|(name, text)| folder.write(name, text));
            let run = |journal| {
                folder.run(&["run", "s.rhai", "--seed", "1", "--threads", "2", journal]).success()
            };
            let fresh = run("journal=");
            assert_eq!(run("journal=j"), fresh, "{way} with {numbers:?}");
            let is_alike = |line: &str| {
                line.trim_matches(['[', ']']).split_once(", ").is_some_and(|(a, b)| a == b)
            };
            assert!(
                fresh.lines().all(is_alike),
                "{way}: one trial has changed the next, in {fresh}"
            );

            // A few at a time, so that most edits leave the closure's own causes as they were.
            for number in &mut numbers {
                *number = if random.between(0..=2) == 0 { random.between(0..=2) } else { *number };
            }
        }
    }
}

#[test]
fn a_closure_in_a_constant_is_read_by_one_trial_at_a_time_and_left_as_it_was() {
    let code = r#"let n = 2; const GET = || n; fn get() { global::GET.call() }
        let values = sweep(#{}, #{trials: 3}, |t| get() + n).column("value"); n += 1; [values, get()]"#;
    let run = Folder::new().run(&["--seed", "1", "-e", code]);
    run.ends(0, "trials run one at a time");
    assert_eq!(run.out, "[[4, 4, 4], 3]\n");
    let changing = code.replace("|| n;", "|| { n += 1; n };");
    Folder::new().run(&["--seed", "1", "-e", &changing]).ends(1, "a trial cannot change `n`");
}

#[test]
fn a_module_that_draws_does_so_for_each_trial_that_imports_it() {
    let folder = Folder::with(&[("m.rhai", "export const X = random();")]);
    let values = |trial| {
        folder
            .eval(&format!(r#"seed(1); sweep(#{{}}, #{{trials: 9}}, |t| {trial}).column("value")"#))
    };
    assert_eq!(values(r#"{ import "m" as m; m::X }"#), values("random()"));
}

#[test]
fn a_journal_without_a_name_sees_a_file_change() {
    let folder = Folder::new();
    for k in ["1", "2", "1"] {
        folder.write("k.json", k);
        assert_eq!(
            folder.eval(r#"sweep(#{}, #{journal: "j"}, |t| read_json("k.json"))[0].value"#),
            k
        );
    }
}
