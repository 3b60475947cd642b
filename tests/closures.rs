//! The built-in functions that take a closure, and what they and others copy.

use crate::harness::{Folder, eval};

#[test]
fn arrays_sort_by_any_order() {
    for (array, call, sorted) in [
        ("[0.3, 0.1, 0.2]", "sort(|x, y| x - y)", "[0.1, 0.2, 0.3]"),
        ("[0.3, 0.1, 0.2]", "sort_by(|x, y| y - x)", "[0.3, 0.2, 0.1]"),
        ("[3, 1, 2]", "sort(|x, y| x < y)", "[1, 2, 3]"),
        ("[2, 0.5, 1]", "sort()", "[0.5, 1, 2]"),
        ("[2, 0.5, 1]", "sort_desc()", "[2, 1, 0.5]"),
        ("[[2, 0], [1, 5], [1, 2]]", "sort()", "[[1, 2], [1, 5], [2, 0]]"),
        ("[1, 1.0, 2]", "dedup(|x, y| x == y)", "[1, 2]"),
    ] {
        assert_eq!(eval(&format!("let a = {array}; a.{call}; a")), sorted, "{call}");
    }
    let long = "let a = []; for i in 0..500 { a.push(random()) } let b = a; a.sort(|x, y| x - y); \
         b.sort(); a == b";
    assert_eq!(eval(long), "true");
}

#[test]
fn no_function_swallows_its_closures_error() {
    let pairs = "sort sort_by order order_by dedup reduce reduce_rev"
        .split(' ')
        .map(|name| (name, "|x, y|"));
    let singles = "map filter some all find find_map index_of drain retain"
        .split(' ')
        .map(|name| (name, "|x|"));
    for (name, params) in pairs.chain(singles).chain([("for_each", "||")]) {
        let code = format!(
            r#"let a = [3, 1, 2]; try {{ a.{name}({params} throw "oops") }} catch (e) {{ print(e) }} a"#
        );
        let output = eval(&code);
        assert!(output.contains("oops") && output.ends_with("[3, 1, 2]"), "{name}: {output}");
    }
}

#[test]
fn a_closures_senseless_answer_is_an_error() {
    let long = "let a = []; for i in 0..200 { a.push(i * 37 % 101) }";
    for (call, message) in [
        ("sort(|x, y| random(-1..=1))", "does not define a consistent order"),
        ("sort(|x, y| \"less\")", "a number such as a - b"),
        ("sort(|x, y| 0.0 / 0.0)", "a number such as a - b"),
        ("filter(|x| x % 2)", "true or false"),
        ("dedup(|x, y| x - y)", "true or false"),
        ("push(\"a\"); a.sort()", "cannot be compared"),
    ] {
        let run = Folder::new().run(&["--seed", "1", "-e", &format!("{long} a.{call}")]);
        run.ends(1, message);
        assert!(!run.err.contains("panicked"), "{call}");
    }
}

#[test]
fn mathematics_takes_integers() {
    assert_eq!(
        eval("[sqrt(9), ln(1), exp(0), log(100, 10), sin(0), hypot(3, 4)]"),
        "[3.0, 0.0, 1.0, 2.0, 0.0, 5.0]"
    );
}

/// With a copy at each step, any of these would take hours.
#[test]
fn reading_copies_no_array() {
    let long = "let a = []; a.pad(200000, 1);";
    for code in [
        "let s = solve(grid(1, 50000, -1)); let n = 0; for i in 0..s.steps.len() { n -= \
         s.steps[i].cell } n",
        "let s = solve(grid(1, 50000, -1)); if false { s.steps.reverse(); } \
         sum((0..50000).map(|i| -s.steps[i].cell))",
        "let t = trace(grid(100, 100)); let n = 0; for i in 0..50000 { n += t.entries[i % \
         10000].value } n",
        &format!("{long} let n = 0; for i in 0..50000 {{ n += random(a) }} n"),
        &format!(r#"{long} sum(sweep(#{{i: 0..50000}}, |t| a[t.i]).column("value"))"#),
    ] {
        assert_eq!(eval(code), "50000", "{code}");
    }
}

#[test]
fn a_constant_array_can_be_read_by_any_method() {
    let code = "const A = [1, 2, 3]; A.for_each(|| this); [A.get(-1), A.extract(1), \
         A.extract(0..=1), A.extract(0, 1)]";
    assert_eq!(eval(code), "[3, [2, 3], [1, 2], [1]]");
}

#[test]
fn a_property_is_still_a_value() {
    let code = "let s = solve([[0, -3]]); s.steps; let a = s.steps; a[0].cell = 9; a.pop(); \
         [s.steps.len(), s.steps[0].cell, a]";
    assert!(eval(code).starts_with("[2, 0, [#{"));
}

#[test]
fn a_property_cannot_be_changed_in_place() {
    for before in ["", "s.steps; s.steps;"] {
        let code = format!("let s = solve([[0, -3]]); {before} s.steps.reverse();");
        Folder::new().run(&["-e", &code]).ends(1, "change a copy");
    }
}

#[test]
fn a_copy_that_rhai_forces_gets_a_note() {
    let long = "let a = []; a.pad(5000, 1);";
    let run = |code: &str| Folder::new().run(&["--seed", "1", "-e", &format!("{long} {code};")]);
    run("grid(20, 20, |r, c| random(a))").ends(0, "a.random() never does");
    assert_eq!(run("grid(20, 20, |r, c| a.random())").err, "");
}
