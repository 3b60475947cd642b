//! The strict rules: what each refuses, what it leaves alone, and the values that it corrects.

use crate::harness::{Folder, eval};

/// Each piece of code gives its value.
#[track_caller]
fn give(cases: &[(&str, &str)]) {
    let folder = Folder::new();
    for (code, value) in cases {
        let run = folder.run(&["--seed", "1", "-e", code]);
        assert_eq!(run.out.trim_end(), *value, "{code}\n{}", run.err);
    }
}

/// Each piece of code is refused before any of it runs.
#[track_caller]
fn are_refused(message: &str, cases: &[&str]) {
    let folder = Folder::new();
    for code in cases {
        let run = folder.run(&["-e", &format!("print(\"ran\");\n{code}")]);
        let is_refused = run.status == Some(2) && run.out.is_empty() && run.err.contains(message);
        assert!(is_refused, "{code}\n{run:?}");
    }
}

/// Each piece of code stops with an error that points at a place and says what to write.
#[track_caller]
fn fail(message: &str, cases: &[&str]) {
    let folder = Folder::new();
    for code in cases {
        let run = folder.run(&["--seed", "1", "-e", code]);
        let is_explained = [message, "-->", "help:"].iter().all(|part| run.err.contains(part));
        assert!(run.status == Some(1) && is_explained, "{code}\n{run:?}");
    }
}

#[test]
fn comparisons_with_zero_and_infinity_are_exact() {
    give(&[
        ("let best = 1.0 / 0.0; for x in [3, 2, 4] { if x < best { best = x } } best", "2"),
        (
            "let inf = 1.0 / 0.0; [inf == inf, inf <= inf, -inf < 1e308, inf > 5, inf == 1e308]",
            "[true, true, true, true, false]",
        ),
        (
            "[0.5 ** 60 > 0.0, 1e-20 == 0.0, 1e-20 != 0, -1e-20 >= 0, 0.0 == -0.0]",
            "[true, false, true, false, true]",
        ),
        (
            "[0.1 + 0.2 == 0.3, 0.1 + 0.2 > 0.3, 0.1 + 0.2 - 0.3 == 0.0, 2 == 2.0]",
            "[true, false, false, true]",
        ),
        ("[[1e-20] == [0.0], 0 in [1e-20], [1e-20].index_of(0.0)]", "[false, false, -1]"),
        (
            "let nan = 0.0 / 0.0; [nan < 1, nan >= 1, nan == nan, nan != nan]",
            "[false, false, false, true]",
        ),
    ]);
}

#[test]
fn values_that_have_an_order_are_compared() {
    give(&[
        (
            "[[1, 2] < [1, 3], [2] <= [1, 9], [1] < [1, 0], [[1, \"b\"]] > [[1, \"a\"]]]",
            "[true, false, true, true]",
        ),
        (
            "[\"a\" < \"b\", 'a' < \"b\", false < true, 9007199254740993 > 9007199254740992]",
            "[true, true, true, true]",
        ),
        ("let t = timestamp(); t <= timestamp()", "true"),
        (
            "let wall = grid(1, 1, \"#\")[0][0]; [wall < 0, wall >= 0, 1.5 > wall]",
            "[false, false, false]",
        ),
        ("positions(distances([[0, \"#\", 0], [0, 0, 0]]), |n| n < 2)", "[[0, 0], [1, 0]]"),
        (
            "let a = 1; [(a < 2) == (a < 3), a < 2 == true, a == 1 == true, a == \"1\"]",
            "[true, true, true, false]",
        ),
    ]);
}

#[test]
fn values_without_an_order_are_an_error() {
    fail(
        "have no order",
        &[
            "min_health([[0, \"#\", 0]]) > 10",
            "let none = (); none <= none",
            "let text = \"12\"; text < 5",
            "let r = 2; (0 <= r) < 5",
            "let a = [1]; a < 2",
            "let a = [1]; a < [\"x\"]",
            "let m = #{}; m < m",
            "let n = (); positions([[1]], |cell| cell < n)",
            "let far = distances([[0, \"#\", 0]]); positions(far, |n| n < 1); far[0][2] < 1",
        ],
    );
    are_refused("have no order", &["\"12\" < 5"]);
    are_refused("write 0 <= r && r < 5", &["let r = 2; 0 <= r < 5"]);
    are_refused("cannot be chained", &["let a = 1; a == a == a"]);
}

#[test]
fn a_switch_matches_what_is_equal() {
    give(&[
        (
            "\"RDx\".to_chars().map(|ch| switch ch { \"R\" => 1, \"L\" | \"D\" => 2, _ => 0 })",
            "[1, 2, 0]",
        ),
        ("let s = \"R\"; switch s { 'R' if s != \"\" => 1, _ => 0 }", "1"),
        ("['R', \"R\"].map(|x| switch x { \"R\" => 1, 'R' => 2 })", "[2, 1]"),
        ("switch \"RD\".to_chars() { [\"R\", \"D\"] => 1, _ => 0 }", "1"),
        ("[2.0, -1, 2.5].map(|x| switch x { 2 => 1, -1.0 => 2, _ => 0 })", "[1, 2, 0]"),
    ]);
}

#[test]
fn a_written_end_of_a_range_is_a_number() {
    fail(
        "end of the range is ()",
        &[
            "let n = (); for i in 0..n { throw 1 }",
            "let n = (); n..=5",
            "\"abc\"[1..min_health([[\"#\"]])]",
        ],
    );
    are_refused("end of the range is ()", &["0..()"]);
    give(&[(
        "let n = 1; [\"abc\"[n..], \"abc\"[..n], switch 7 { 5.. => 1, _ => 0 }]",
        "[\"bc\", \"a\", 1]",
    )]);
}

#[test]
fn a_slice_has_no_negative_end() {
    fail(
        "which Rhai would take as 0",
        &[
            "[1, 2, 3, 4].extract(1..-1)",
            "[1, 2, 3, 4].extract(..-1)",
            "let a = [1, 2, 3, 4]; let i = 0; extract(a, i - 1..=i + 1)",
            "let a = [1, 2, 3, 4]; a.drain(-2..)",
            "let a = [1, 2, 3, 4]; a.retain(1..-1); a",
            "let a = [1, 2, 3, 4]; a.splice(-1..4, [9]); a",
            "grid(1, 4)[0].extract(1..-1)",
            r#""hello".sub_string(1..-1)"#,
            r#"let s = "hello"; s.crop(-2..); s"#,
        ],
    );
    give(&[
        ("let a = [1, 2, 3, 4]; a.extract(1..a.len() - 1)", "[2, 3]"),
        ("[1, 2, 3, 4].extract(0..0)", "[]"),
        ("[1, 2, 3, 4].extract(-2)", "[3, 4]"),
        ("let a = [1, 2, 3, 4]; a.drain(1..); a", "[1]"),
        ("let a = [1, 2, 3, 4]; let even = |n| n % 2 == 0; a.retain(even); a", "[2, 4]"),
        ("fn extract(a, range) { range.start } extract([1], -1..2)", "-1"),
    ]);
}

#[test]
fn a_loop_over_a_dict_has_one_variable() {
    fail("not be the dict's value", &["let d = dict(#{a: 10}); for (k, v) in d { print(v); }"]);
    give(&[
        ("let d = dict(#{a: 10, b: 20}); let s = 0; for (k, i) in d.keys() { s += i; } s", "1"),
        ("let s = 0; for (x, i) in queue([5, 6]) { s += x * i; } s", "6"),
        ("let s = 0; for (x, i) in 4..7 { s += x * i; } s", "17"),
    ]);
}

#[test]
fn a_missing_key_is_an_error() {
    fail(
        "unknown key",
        &[
            "let options = #{trials: 5}; for i in 0..options.trails {}",
            "let m = #{a: #{b: 1}}; print(m.a.c)",
            "fn make() { #{a: 1} } make().b",
            "let all = [#{a: 1}]; all[random(0..1)].b",
            "let all = [#{a: 1}]; all.pop().b",
            "let m = #{a: 1}; `${m.b}`",
            "let m = #{a: 1}; m.b.to_string()",
            "let m = #{text: \"\"}; m.txet += \"x\"",
            "fn read() { this.b } let m = #{a: 1}; m.read()",
            "const M = #{a: 1}; M.b",
            "let m = #{a: 1}; m.b == 1",
            "let m = #{a: 1}; m[\"c\"] ?? m.b",
            "sweep(#{max_move: [1]}, |t| min_health([[0]], #{max_moves: t.max_moves}))",
            "table([#{value: 2}]).filter(|row| row.valeu == 2)",
            "table([#{value: 2}])[0].health",
        ],
    );
    fail("write options.trials", &["let options = #{trials: 5}; options.trails"]);
}

#[test]
fn a_key_may_be_missing_where_the_code_allows_for_it() {
    give(&[
        (
            "let m = #{a: ()}; [m.a, m.b ?? 7, m.b == (), () != m.b, m.b == true, m[\"b\"]]",
            "[(), 7, true, false, false, ()]",
        ),
        (
            "let m = #{}; [m?.b, m.b?.c, type_of(m.b), switch m.b { () => 1, _ => 2 }]",
            "[(), (), \"()\", 1]",
        ),
        ("let m = #{}; m.b = 1; m.b += 1; m", "#{b: 2}"),
        ("let m = #{a: [1], f: 0.5}; let x = 2; m.a += [x]; m.f *= x; m", "#{a: [1, 2], f: 1.0}"),
        ("let m = #{}; try { m.hp -= 1; } catch {} m", "#{}"),
        ("[puzzle([[0]]).rules.max_health, #{at: [0, 0]}.gives]", "[(), ()]"),
        ("let all = [#{a: 1}, #{a: ()}]; [all.pop().a, all.len()]", "[(), 1]"),
        (
            "const T = table([#{a: ()}]); const G = grid(1, 2); [T[0].a, G[random(0..1)].len]",
            "[(), 2]",
        ),
    ]);
}

#[test]
fn a_change_to_a_copy_is_an_error() {
    fail(
        "this change would be lost",
        &[
            "fn put(a) { a.push(1); } put([])",
            "fn put(a) { push(a, 1) } put([])",
            "fn put(a) { a.push(1); a.len() } put([])",
            "fn extend(a) { a += [1]; } extend([])",
            "fn least(a) { a.sort(); a[0] } least([2, 1])",
            "fn last(a) { a.pop() } last([1])",
            "fn hit(m) { m.stats.hp -= 1; } hit(#{stats: #{hp: 1}})",
            "fn note(m) { m.log.push(1); } note(#{log: [], seen: set()})",
            "fn note(memo) { if memo == () { memo = #{}; } memo[\"k\"] = 1; } note(#{})",
            "fn dig(g, r) { g[r][0] = 0; if r < 2 { dig(g, r + 1) } } dig(grid(3, 1, \"#\"), 0)",
            "fn dig(p) { p.grid[0][0] = 5; } dig(puzzle([[0]]))",
            "fn dig(g) { g[[0, 0]] = 5; } dig(grid(1, 1))",
            "fn hit() { this.hp -= 1; } fn fight(m) { m.hit(); } fight(#{hp: 1})",
            "fn fight(m) { m.hit(); } fight(#{hp: 1, hit: || this.hp -= 1})",
            "fn put(a) { [1].for_each(|| a.push(this)); } put([])",
            "fn double(a) { a.for_each(|| this *= 2); } double([1])",
            "let put = |a| { a[0] = 1; }; put.call([0])",
            "for m in [#{hp: 3}] { m.hp -= 1; }",
            "for m in [#{hp: 3}] { print(m); m.hp -= 1; print(m.hp); }",
            "for (row, i) in [[1]] { row += [i]; }",
            "fn shout(text) { text.make_upper(); } shout(\"a\")",
            "for line in [\" a \"] { line.trim(); }",
        ],
    );
}

#[test]
fn a_copy_may_be_changed_if_it_is_handed_on() {
    give(&[
        ("fn f(a) { for i in 0..a.len() { a[i] *= 2; } a } f([1, 2])", "[2, 4]"),
        ("fn f(a) { a.push(1); if a.len() > 5 { return []; } [a, 1] } f([])", "[[1], 1]"),
        ("fn f(a) { a.push(1); let out = #{list: a}; out } f([])", "#{list: [1]}"),
        ("fn f(g) { g[0][0] = -1; puzzle(g) } min_health(f(grid(1, 1)))", "2"),
        ("fn f(a) { let a = a; a.sort(); a[0] } f([3, 1])", "1"),
        ("fn f(a) { a = a + [1]; a.pop(); a.len() } f([3])", "1"),
        ("fn f(n, s) { n += 1; n *= 2; s += \"x\"; `${n}${s}` } f(1, \"\")", "4x"),
        (
            "fn f(s) { let parts = s.split(\",\"); s += \"x\"; s = s + \"y\"; parts.len() } \
             f(\"a,b\")",
            "2",
        ),
        ("fn number(text) { text.trim(); parse_int(text) } number(\" 7\")", "7"),
        ("fn size() { this.len() } fn f(a) { let n = a.size(); a = [n]; a[0] } f([7])", "1"),
        ("[1, 2].reduce(|all, x| { all.push(x); all }, [])", "[1, 2]"),
        (
            "let out = []; for row in [[1], [2]] { row.push(0); out.push(row); } out",
            "[[1, 0], [2, 0]]",
        ),
        ("let all = [#{hp: 3}]; for (m, i) in all { m.hp -= 1; all[i] = m; } all", "[#{hp: 2}]"),
        ("fn bump() { this.n += 1; } let m = #{n: 0}; m.bump(); m.n", "1"),
    ]);
}

#[test]
fn a_container_inside_a_copy_is_still_shared() {
    give(&[
        (
            "fn f(s) { s.seen.add(1); s.memo[2] = 3; } let s = #{seen: set(), memo: dict()}; \
             f(s); s",
            "#{memo: dict([[2, 3]]), seen: set([1])}",
        ),
        ("fn f(d) { d[1].push(2); } let d = dict_with_default([]); f(d); f(d); d[1]", "[2, 2]"),
        (
            "let all = [queue(), queue()]; for q in all { q.push(1); } all",
            "[queue([1]), queue([1])]",
        ),
    ]);
}

#[test]
fn a_built_in_function_changes_its_first_argument_in_either_form() {
    give(&[("let a = [[]]; let n = || a.len(); push(a, 1); push(a[0], 2); a", "[[2], 1]")]);
}

#[test]
fn a_trial_cannot_change_what_it_captures() {
    are_refused(
        "a trial cannot change `best`",
        &["let best = 0; sweep(#{n: [9]}, |t| { best = max(best, t.n); 1 })"],
    );
    fail(
        "a trial cannot change",
        &[
            "let n = 0; let trial = |t| { n += 1; 1 }; sweep(#{}, trial)",
            "let all = []; sweep(#{}, |t| { all.push(1); 1 })",
            "let all = []; sweep(#{}, |t| { push(all, 1); 1 })",
            "let g = grid(1, 1); sweep(#{}, |t| { g[0][0] = 1; 1 })",
            "let m = #{a: [1]}; sweep(#{}, |t| { m.a[0] = 2; 1 })",
            "let n = 0; let next = || { n += 1; n }; sweep(#{}, |t| next.call())",
            "let n = 0; const NEXT = || { n += 1; n }; sweep(#{}, |t| global::NEXT.call())",
            "let n = 0; let d = dict(#{next: || { n += 1; n }}); sweep(#{}, |t| \
             d[\"next\"].call())",
            "fn bump() { this += 1; } let n = 0; sweep(#{}, |t| { n.bump(); 1 })",
        ],
    );
    give(&[
        ("let a = [2, 1]; sweep(#{}, |t| { let a = a; a.sort(); a[0] })[0].value", "1"),
        ("let n = 0; const GET = || n; sweep(#{}, |t| global::GET.call()); n += 1; n", "1"),
    ]);
}

#[test]
fn a_method_that_returns_nothing_has_no_value() {
    are_refused(
        "returns nothing",
        &[
            "let xs = [2, 1]; let x = xs.sort();",
            "let xs = [2, 1]; xs = sort(xs);",
            "let xs = [2, 1]; print(xs.reverse())",
            "let s = \" a\"; `${s.trim()}`",
            "let s = \" a\"; s.trim().len()",
            "[\"a.b\"].map(|r| r.replace(\".\", \"#\"))",
            "[[1]].map(|r| { if true { r.push(1) } else { r } })",
            "let s = set(); let is_new = s.add(1);",
        ],
    );
    fail("returns nothing", &["let s = \"ab\"; let t = s.remove(\"a\");"]);
    give(&[
        ("let m = #{a: ()}; let a = [1]; [m.remove(\"a\"), a.remove(0), a.pop()]", "[(), 1, ()]"),
        ("fn add(x) { this.push(x) } let a = []; a.add(1); a", "[1]"),
        ("fn sort() { 5 } let a = []; let n = a.sort(); n", "5"),
        ("let stack = #{push: |x| x + 1}; let n = stack.push(1); n", "2"),
    ]);
}

#[test]
fn a_comment_that_is_a_floor_division_is_refused() {
    are_refused(
        "nothing would be divided",
        &[
            "fn middle(lo, hi) {\n    (lo + hi) // 2\n}",
            "let n = 9;\nlet half = n // 2;\nprint(half);",
            "let n = 9; let k = 2;\nlet part = n // k",
            "fn f(a, k) { a[0] // (k + 1) * 2  # rounds down\n}",
            "let a = [1];\nsum(a) // a.len()",
            "let n = 9;\nn //= 2",
            "let n = 9;\nfor i in 0..n // 2 {\n}",
            "let n = 9;\nprint(n // 2, 1)",
        ],
    );
    give(&[
        ("let n = 8;  // 2\nn", "8"),
        ("let n = 8;\n// 2\nn // the size\n", "8"),
        ("let n = 8; n * 2 // 2 for each cell\n", "16"),
        ("let n = 8; n * 2 // 2 per cell\n", "16"),
        ("let area = 1; fn f(w) { w * w // area\n} f(3)", "9"),
        ("fn f(count) { 1 } f(1) // count\n", "1"),
        ("let a = [\n1, // 1\n2 // 1.5\n]; a", "[1, 2]"),
    ]);
}

#[test]
fn operators_that_group_differently_need_brackets() {
    are_refused("write -(x ** 2), or (-x) ** 2", &["let x = 3; -x ** 2"]);
    are_refused(
        "write (lo + hi) >> 1, or lo + (hi >> 1)",
        &["let lo = 1; let hi = 2; lo + hi >> 1"],
    );
    are_refused("write 1 << (n - 1), or (1 << n) - 1", &["let n = 3; 1 << n - 1"]);
    are_refused("unlike Python", &["-2 ** 2", "5 * -(1 + 1) ** 2", "1 << 2 * 3", "1 | 2 ^ 3"]);
    give(&[
        (
            "let x = 3; [-(x ** 2), (-x) ** 2, (-2) ** 2, 1 - x ** 2, 2.0 ** -1]",
            "[-9, 9, 4, -8, 0.5]",
        ),
        (
            "let n = 3; [(1 << n) - 1, 1 << (n - 1), (n + 1) >> 1, 8 | 1 << n & 9, n >> 1 & 1]",
            "[7, 4, 2, 8, 1]",
        ),
    ]);
}

#[test]
fn an_empty_block_is_not_a_value() {
    are_refused(
        "write #{}",
        &[
            "let d = {};",
            "let d = 1; d = {};",
            "print([{}])",
            "let d = () ?? {};",
            "fn f() { return {}; }",
        ],
    );
    give(&[("let f = || {}; if true {} switch 1 { 1 => {}, _ => {} } `a${}b`", "ab")]);
}

#[test]
fn append_and_log_are_refused() {
    are_refused("write path.push([0, 1])", &["let path = []; path.append([0, 1]);"]);
    are_refused("write ln(100), or log(100, 10)", &["log(100)"]);
    fail(
        "to add one item",
        &["let a = []; let at = [0, 1]; a.append(at)", "let a = []; a.append(5)"],
    );
    fail("write ln(x)", &["[100.0].map(Fn(\"log\"))"]);
    give(&[
        ("let s = \"a\"; s.append(\"b\"); [s, log(100, 10)]", "[\"ab\", 2.0]"),
        ("fn log(n) { n + 1 } log(1)", "2"),
        ("let journal = #{log: || 5}; journal.log()", "5"),
    ]);
}

#[test]
fn a_closure_over_a_loop_variable_is_not_stored() {
    are_refused(
        "let i = i;",
        &[
            "let all = []; for i in 0..3 { all.push(|| i); }",
            "let all = []; for i in 0..3 { all += [#{f: || i}]; }",
            "let all = #{}; for (key, i) in [\"a\"] { all[key] = |x| x + i; }",
            "let all = []; for i in 0..3 { let f = || i; push(all, f); }",
            "let last = (); for i in 0..3 { for j in 0..3 { last = || i; } }",
        ],
    );
    give(&[
        ("let all = []; for i in 0..3 { let i = i; all.push(|| i); } all.map(|f| f.call())", "[0, 1, 2]"),
        ("let all = []; for i in 0..3 { let f = |x| x * i; all += [1].map(f); } all", "[0, 1, 2]"),
        (
            "fn keep(q, f) { q.push(f); } let q = queue();
             for i in 0..3 { keep(q, || i); if i == 1 { continue; } } to_array(q).map(|f| f.call())",
            "[0, 1, 2]",
        ),
    ]);
}

#[test]
fn the_rules_hold_in_modules_and_in_eval() {
    let folder =
        Folder::with(&[("m.rhai", "fn put(a) { a.push(1); }"), ("bad.rhai", "let d = {};")]);
    folder.run(&["-e", "import \"m\" as m; m::put([])"]).ends(1, "m.rhai:1:13");
    folder.run(&["-e", "import \"bad\" as bad;"]).ends(2, "empty block");
    folder.run(&["-e", "let n = (); eval(\"n < 1\")"]).ends(1, "have no order");
    folder.run(&["-e", "eval(`eval(\"log(1)\")`)"]).ends(2, "base 10");
    give(&[
        ("let x = 1; eval(\"let y = x + 1; x = 5;\"); let z = 3; [x, y, z]", "[5, 2, 3]"),
        (
            "const K = 1; { eval(\"let K = 2;\"); } [K, eval(\"return 3; 4\"), eval(\"\")]",
            "[1, 3, ()]",
        ),
    ]);
}

#[test]
fn a_name_means_the_function_of_its_own_file() {
    let module = "fn score(x) { \"module\" } fn inner(x) { score(x) } fn apply(f) { f.call(1) }
        fn own() { [1].map(score) + [apply(Fn(\"inner\"))] } fn largest() { max(1, 2) }";
    let main = "import \"lib\" as lib;
        fn score(x) { \"main\" } fn inner(x) { score(x) } fn max(a, b) { 0 }
        [lib::apply(|x| score(x)), lib::apply(score), lib::apply(inner), lib::own(), lib::largest()]";
    let printed = Folder::with(&[("lib.rhai", module)]).eval(main);
    assert_eq!(printed, r#"["main", "main", "main", ["module", "module"], 2]"#);
}

#[test]
fn a_recursion_through_closures_takes_little_memory() {
    let folder = Folder::with(&[("lib.rhai", "fn one() { 1 }")]);
    let code = "import \"lib\" as lib;
        fn depth(n) { if n == 0 { 0 } else { [n].map(|x| depth(x - 1))[0] + lib::one() } } depth(300)";
    assert_eq!(folder.run(&["--max-memory", "50M", "-e", code]).success(), "300\n");
}

/// With a copy at each step, any of these would take many minutes.
#[test]
fn a_test_of_membership_copies_nothing() {
    let big = "let big = #{}; for i in 0..100000 { big[`${i}`] = i; } let n = 0;";
    for code in [
        "for i in 0..50000 { if `x${i}` !in big { n += 1 } } n",
        "let state = #{seen: big}; for i in 0..50000 { if `${i}` in state.seen { n += 1 } } n",
        "let has = |key| key in big; for i in 0..50000 { if has.call(`${i}`) { n += 1 } } n",
    ] {
        assert_eq!(eval(&format!("{big} {code}")), "50000", "{code}");
    }
    give(&[("fn contains(a, b) { b == 1 } let a = []; [1 in a, 2 !in a]", "[true, true]")]);
}

#[test]
fn chains_mean_what_they_did() {
    give(&[
        (
            "let a = [#{b: [[1, 2]]}]; let i = [0]; a[i[0]].b[i[0]][1] += 5; a[0].b[0].push(3); a",
            "[#{b: [[1, 7, 3]]}]",
        ),
        (
            "let m = #{k: 1}; let a = [[5, 6], [7, 8]]; [a[m.k][0], a[m.k].len(), a[a[0].len() - \
             1][m.k]]",
            "[7, 2, 8]",
        ),
        ("let none = (); [none?.a.b, none?[0], none?.a.len().to_string()]", "[(), (), ()]"),
        (
            "let g = grid([[1, 2]]); [g[0].to_array().len(), g[0].to_string().contains(\"1\")]",
            "[2, true]",
        ),
    ]);
}
