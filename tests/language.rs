//! How the workbench's values behave in scripts.

use indoc::indoc;

use crate::harness::{CLASSIC, Folder, eval};

#[track_caller]
fn holds(code: &str) {
    assert_eq!(eval(code), "true", "{code}");
}

#[test]
fn a_grid_is_a_value() {
    holds("let g = grid(1, 2); let copy = g; g[0][0] = 5; copy == [[0, 0]] && g == [[5, 0]]");
    holds("let g = grid(1, 2); let row = g[0]; g[0][1] -= 3; row == [0, 0] && [0, -3] == g[-1]");
    holds(
        "let g = grid(2, 3); let row = g[0]; row[0] = 1; row[1] = 2; row[2] = 3;
         g[1] = row; g == [[0, 0, 0], [1, 2, 3]]",
    );
    holds("let g = grid([[1], [2]]); g[1] = g[0]; g[0] = ['#']; g == [[\"#\"], [1]]");
    holds("let g = grid(1, 1); let set = || g[0][0] = 4; set.call(); g[0][0] == 4");
    holds(
        "const G = grid(2, 3, 1); let n = 0;
         for row in G { for cell in row { n += cell } } [n, G[0].len(), G.len, sum(G[1])] == [6, 3, 2, 3]",
    );
    holds("grid(1, 2) != grid(2, 1) && grid(1, 1) != 0 && grid([grid(1, 2)[0]]) == grid(1, 2)");
}

#[test]
fn writes_do_not_copy_the_grid() {
    // The limit leaves no room for a second copy of 36 MB, or for the table as arrays.
    let code = "let g = grid(3000, 3000);
         for i in 0..3000 { g[i][i] = -1; g[i][0] += g[i][i]; } g[2999][0]";
    assert_eq!(Folder::new().run(&["--max-memory", "50M", "-e", code]).success(), "-1\n");
    let code =
        "let s = solve(grid(2000, 2000, -1)); let n = 0; for i in 0..2000 { n += s.dp[i][i] } n";
    assert_eq!(Folder::new().run(&["--max-memory", "60M", "-e", code]).success(), "4002000\n");
}

#[test]
fn ranges_pick_rows_and_columns() {
    holds(
        "let g = [[1, 2, 3]]; cropped(g, 0, 0..-1) == [[1, 2]]
         && cropped(g, 0, -2..) == [[2, 3]] && cropped(g, 0, 0..=-1) == g",
    );
    holds("filled([[1, 2]], 0, 2..2, 9) == [[1, 2]] && filled([[1, 2]], 0, 0..2, 9) == [[9, 9]]");
}

#[test]
fn rules_override_and_unit_removes_one() {
    let walk = r#"let p = puzzle([[0, 1, 0, 0, 0], [0, 0, 0, 1, 0]], #{problem: "safe_walk", max_moves: 5, health: 1, expected: false});"#;
    holds(&format!(
        "{walk} [min_health(p), min_health(p, #{{max_moves: ()}}), safe_walk(p), safe_walk(p, 2)] == [2, 1, false, true]"
    ));
    holds(&format!(
        r#"{walk} let q = puzzle(p, #{{problem: "min_path_sum"}});
         [q.rules.moves, q.rules.health, q.has_expected] == ["right_down", (), false]"#
    ));
    holds(&format!("{walk} puzzle(p.grid, p.rules + #{{expected: p.expected}}) == p"));
    holds("let p = puzzle([[\"#\"]], #{expected: ()}); p.has_expected && p.expected == ()");
}

#[test]
fn what_a_puzzle_has_not_got_is_unit() {
    holds(
        r#"let s = solve([[0, 0]], #{problem: "unique_paths"});
         [s.answer, s.min_health, s.route, s.steps] == [1, (), (), ()]"#,
    );
    holds(r#"solve([[0, 5, -9]], #{moves: "four"}).dp == ()"#);
    holds(r##"solve([[0, "#"], [-1, 0]]).dp == [[2, ()], [2, 1]]"##);
    holds(
        r#"solve([[2, 3]], #{problem: "min_path_sum"}).steps[1] == #{row: 0, col: 1, cell: 3, total: 5}"#,
    );
    holds(&format!(
        r#"let s = solve({CLASSIC}, #{{health: 3}});
         [s.answer, s.route, s.steps[-1].health] == [false, "RRDD", -3]"#
    ));
}

#[test]
fn a_big_count_compares_divides_and_prints() {
    let count = "let n = unique_paths(grid(40, 40));";
    holds(&format!(
        "{count} n > 9223372036854775807 && 5 < n && n < 1e23 && n != 0 && n == n
         && n < unique_paths(grid(40, 41))"
    ));
    holds(&format!(
        r#"{count} n % 100000 == 15600 && `${{n}}` == "27217014869199032015600"
         && to_json([n]) == `["${{n}}"]`"#
    ));
}

#[test]
fn every_function_is_also_in_the_dungeon_namespace() {
    let run = Folder::new()
        .run(&["-e", "fn min_health(g) { 0 } [min_health([[-5]]), dungeon::min_health([[-5]])]"]);
    run.ends(0, "your `min_health` hides the built-in one");
    assert_eq!(run.out, "[0, 6]\n");
}

#[test]
fn imports_are_found_beside_their_importer_and_keep_their_closures() {
    let folder = Folder::with(&[
        (
            "work/main.rhai",
            indoc! {r#"
                import "lib/a" as a;
                print(map_cells([[1]], a::scaler()));
                a::broken();"#},
        ),
        (
            "work/lib/a.rhai",
            indoc! {r#"
                import "b" as b;
                fn scaler() { let k = b::K; |cell| cell * k }
                fn broken() { nothing }"#},
        ),
        ("work/lib/b.rhai", "export const K = 6;"),
    ]);
    let run = folder.run(&["run", "work/main.rhai"]);
    run.ends(1, "a.rhai:3:15");
    assert_eq!(run.out, "6\n");
}

#[test]
fn files_that_use_one_name_each_call_their_own_function() {
    let module = r#"fn helper() { "OWN" } private fn hidden(x) { helper() } fn max(a, b) { helper() } fn tag() { this + "OWN" }
        fn plain() { helper() } fn method() { "".tag() + [1].map(hidden)[0] } fn later() { || hidden(1) }
        fn inside() { let last = loop { break helper() }; `${max(1, 2)}${last}${max([7, 8])}` }
        fn step(o) { o.step(1) } fn local(max) { max + 1 } fn late() { || tag }"#;
    let main = r#"import "a" as a; import "b" as b; fn helper() { "m" } fn hidden(x) { "m" }
        for round in 0..4 {
            let all = [helper(), a::plain(), b::plain(), a::method(), b::method(), b::later().call(), a::inside()];
            print(`${join(all, " ")} ${max(1, 2)} ${b::step(#{step: |n| n + 2})} ${b::local(3)} ${type_of(b::late().call())}`);
        }
        print(join(sweep(#{}, #{trials: 4}, |t| helper() + a::plain()).column("value"), " "));"#;
    let [a, b] = ["a", "b"].map(|own| module.replace("OWN", own));
    let folder = Folder::with(&[("main.rhai", main), ("a.rhai", &a), ("b.rhai", &b)]);
    let printed = "m a b aa bb b aa8 2 3 4 Fn\n".repeat(4) + "ma ma ma ma\n";
    assert_eq!(folder.run(&["run", "main.rhai"]).out, printed);
}

#[test]
fn closures_that_are_alike_in_copied_files_stay_their_own() {
    let module = indoc! {"
            export const K = OWN;
            fn one() { |x| x * global::K }
            fn other() { ||
            {
             global::K } }"};
    let [a, b, c] = ["1", "2", "3"].map(|own| module.replace("OWN", own));
    let folder = Folder::with(&[("a.rhai", &a), ("b.rhai", &b), ("c.rhai", &c)]);
    let code = r#"import "a" as a; import "b" as b; import "c" as c;
        [[a::one(), b::one(), c::one()].map(|f| f.call(1)), [a::other(), b::other(), c::other()].map(|f| f.call())]"#;
    assert_eq!(folder.run(&["-e", code]).success(), "[[1, 2, 3], [1, 2, 3]]\n");
}

#[test]
fn a_caught_error_has_the_scripts_own_names() {
    let folder = Folder::with(&[(
        "m.rhai",
        "fn f() { 1 / 0 } fn t() { try { f() } catch (e) { return [e.function, e.source] } }",
    )]);
    let code =
        r#"import "m" as m; fn g() { 1 / 0 } try { g() } catch (e) { print(e.message) } m::t()"#;
    let printed = indoc! {r#"
        Division by zero: 1 / 0 (line 1, position 29)
        in call to function 'g'
        ["f", "m.rhai"]
    "#};
    assert_eq!(folder.run(&["-e", code]).success(), printed);
}

#[test]
fn a_closure_that_a_built_in_calls_is_one_call_deep() {
    assert_eq!(
        eval("fn r(n) { if n < 1 { 0 } else { grid(1, 1, |a, b| r(n - 1))[0][0] + 1 } } r(1360)"),
        "1360"
    );
}

#[test]
fn an_array_of_puzzles_is_not_taken_for_rows() {
    Folder::new()
        .run(&["-e", "min_health([puzzle([[1]]), puzzle([[2]])])"])
        .ends(1, "expected one puzzle");
}

#[test]
fn a_recursive_search_of_fifty_by_fifty_fits() {
    assert_eq!(
        eval("fn depth(n) { if n == 0 { 0 } else { 1 + depth(n - 1) } } depth(4000)"),
        "4000"
    );
}

#[test]
fn imports_and_errors_know_their_script_after_any_number_of_lines() {
    let padding = "\n".repeat(70_000);
    let folder = Folder::with(&[
        (
            "work/main.rhai",
            &format!("{padding}import \"lib/a\" as a; print(a::late()); a::broken();"),
        ),
        (
            "work/lib/a.rhai",
            indoc! {r#"
                import "b" as b;
                fn late() { import "c" as c; c::K }
                fn broken() { b::broken() }"#},
        ),
        ("work/lib/b.rhai", "fn broken() {\n nothing }"),
        ("work/lib/c.rhai", "export const K = 6;"),
        ("c.rhai", "export const K = 0;"),
    ]);
    let run = folder.run(&["run", "work/main.rhai"]);
    run.ends(1, "b.rhai:2:2");
    run.ends(1, "a.rhai:3:18");
    assert_eq!(run.out, "6\n");
}
