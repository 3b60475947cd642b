//! The shell, through a pseudo-terminal.

use crate::harness::terminal::Shell;
use crate::harness::{Folder, has};

#[test]
fn variables_functions_constants_and_imports_last_across_lines() {
    let folder = Folder::with(&[("lib.rhai", "fn seven() { 7 }")]);
    let shell = &mut Shell::editing(&folder, &[]);
    for line in [
        "const K = 2",
        "import \"lib\" as lib",
        "fn times(n) {\nn * global::K\n}",
        "let n = 1",
        "let bump = || n += 1",
    ] {
        assert_eq!(shell.enter(line), "");
    }
    shell.enter("const K = 3; bump.call();");
    assert_eq!(shell.enter("times(lib::seven()) + n"), "23");
    assert_eq!(shell.enter("ans +\n1"), "24");
    has(shell.enter("times(())"), "2 |     n * global::K");
    assert_eq!(shell.enter(":vars"), "ans   24\nK     3\nn     2\nbump  a function\nfn times(n)");
    shell.enter(":reset");
    has(shell.enter("n"), "unknown variable `n`");
}

#[test]
fn many_lines_can_be_pasted_with_or_without_semicolons() {
    let folder = Folder::new();
    let shell = &mut Shell::editing(&folder, &[]);
    assert_eq!(shell.paste("let a = twice(2);\nfn twice(n) { n * 2 }\na"), "4");
    assert_eq!(
        shell.paste(
            "let b = [1,\n  2]\nif a > 9 { a = 0 }\nelse { a = 5 }\nb\n  .len()\nlet c = b\n[a, c]"
        ),
        "2\n[5, [1, 2]]"
    );
    has(shell.paste("let d = 1\n:vars\nd + 1"), "fn twice(n)\n2");
    has(shell.enter("solve([[1]]\n\n"), "expecting ')'");
}

#[test]
fn a_problems_page_can_be_pasted() {
    let folder = Folder::new();
    let shell = &mut Shell::editing(&folder, &[]);
    has(
        shell.enter("Input: grid = [[1,0,1],[1,0,0]], health = 2"),
        "Defined `grid` and `health`. The Safe Walk puzzle is in `ans`",
    );
    has(shell.enter("Explanation: it's safe (see above"), "skipped");
    assert_eq!(shell.enter("[safe_walk(ans), safe_walk(grid, health - 1)]"), "[true, false]");
    has(shell.enter("dungeon = [[0,-3],[-10,0]]"), "Defined `dungeon`");
    assert_eq!(shell.enter("min_health(dungeon)"), "4");
    shell.paste("Example 1:\n\nInput: dungeon = [[-1]]\nOutput: 2\n\nExample 2:\n\nInput: dungeon = [[-2]]\nOutput: 3");
    assert_eq!(shell.enter("examples.map(|p| p.expected)"), "[2, 3]");
    for text in [
        "[[0,1]]\n2",
        "010\n000",
        "[-2,-3]\n[4,5]",
        "[[-1,−2]]",
        "grid =\n[[0,1]]\nhealth =\n2",
        "-2\t-3\n-5\t-10",
        "vector<vector<int>> g = {{-1,2}};",
        "[[-2 -3]\n [ 1 -5]]",
        "[[-2 -3]]",
        "array([[-2, -3],\n       [ 1, -5]])",
    ] {
        has(shell.paste(text), "puzzle is in `ans`");
    }
    has(shell.paste("#####\n#S^G#"), "in the pasted puzzle");
    has(shell.paste("| x | y |\n|---|---|\n| -1 | oops |"), "oops");
    assert_eq!(shell.enter("[[-2 - 3]] + [[ -1 ]]"), "[[-5], [-1]]");
    has(shell.enter("Input: grid = [[1,0],[1]], health = 2"), "column 22: this row has 1 cell");
    assert_eq!(shell.enter("dungeon = [[1 + 1]]; dungeon"), "[[2]]");
}

#[test]
fn tab_completes_every_kind_of_name() {
    let folder =
        Folder::with(&[("levels/first.json", "[[-4]]"), ("scripts/mine.rhai", "let made = 8;")]);
    let shell = &mut Shell::editing(&folder, &[]);
    shell.enter("let solution = solve([[-1, 0]]);");
    assert_eq!(shell.enter("min_he\t[[-5]])"), "6");
    assert_eq!(shell.enter("solut\t.ro\t"), "\"R\"");
    assert_eq!(shell.enter("puzzle([[-1]]).rules.prob\t"), "\"dungeon\"");
    assert_eq!(shell.enter("min_health([[5]], #{pro\t\"saf\t})"), "6");
    assert_eq!(shell.enter("min_health(load(\"lev\tf\t\"))"), "5");
    shell.enter(":ru\tmin\t");
    assert_eq!(shell.enter("ma\x7f\x7fmad\t"), "8");
    has(shell.enter(":help hazard\t"), "hazard_grid(rows, cols, probability)");
}

#[test]
fn a_hint_shows_the_arguments_and_colours_show_the_syntax() {
    let folder = Folder::new();
    let shell = &mut Shell::editing(&folder, &["--color", "always"]);
    shell.type_keys("random_grid(2, ");
    shell.wait_for("random_grid(rows, cols, cells[, weights])");
    shell.type_keys("2)");
    shell.wait_for("\x1b[36mrandom_grid\x1b[0m\x1b[1m\x1b[7m(");
}

#[test]
fn history_is_written_as_you_go() {
    let folder = Folder::new();
    let first = &mut Shell::editing(&folder, &[]);
    first.enter("6 * 7");
    assert_eq!(Shell::editing(&folder, &[]).enter("\x1b[A"), "42");
}

#[test]
fn ctrl_c_stops_the_work_and_never_the_shell() {
    let folder = Folder::new();
    let shell = &mut Shell::editing(&folder, &[]);
    shell.enter("let n = 0");
    for endless in [
        "loop { n += 1 }",
        "loop { try { [1].map(|x| { loop {} }) } catch {} }",
        "loop { [2, 1].sort(|a, b| { loop {} }) }",
        "sleep(1e300)",
        "unique_paths(grid(12000, 12000))",
    ] {
        shell.type_keys(&format!("n += 1; print(\"run\" + \"ning\"); {endless}\n"));
        shell.wait_for("running");
        shell.pty.send_control('c').unwrap();
        has(shell.output(), "interrupted");
    }
    shell.type_keys("half a line\x03");
    shell.output();
    assert_eq!(shell.enter("n >= 5"), "true");
    shell.pty.send_control('d').unwrap();
    shell.pty.exp_eof().unwrap();
}

#[test]
fn help_fits_one_screen_and_bare_words_work() {
    let folder = Folder::new();
    let shell = &mut Shell::plain(&folder, &[]);
    let help = shell.enter("help");
    assert!(
        help.lines().count() <= 23 && help.lines().all(|line| line.chars().count() <= 80),
        "{help}"
    );
    has(shell.enter(":help solv"), "did you mean `solve`?");
    has(shell.enter(":varz"), "did you mean `vars`?");
    has(shell.enter(":time 1 + 1"), "2\ntook ");
    shell.type_keys("exit\n");
    shell.pty.exp_eof().unwrap();
}

#[test]
fn large_values_are_shortened() {
    let folder = Folder::new();
    let shell = &mut Shell::plain(&folder, &[]);
    shell.enter("let g = grid(100, 100, -1); let text = \"a\"; text.pad(100000, 'a');");
    for value in [
        "g",
        "solve(g)",
        "solve(g).dp",
        "to_array(g)",
        "solve(g).steps",
        "trace(g)",
        "text",
        "#{g: g}",
    ] {
        let shown = shell.enter(value);
        assert!(shown.len() < 12_000 && shown.lines().count() < 160, "{value}:\n{shown}");
    }
}

#[test]
fn a_harmless_dungeon_is_noted_once() {
    let folder = Folder::new();
    let shell = &mut Shell::plain(&folder, &[]);
    has(shell.enter("min_health([[0, 1]])"), "safe_walk");
    assert_eq!(shell.enter("min_health([[1, 1]])"), "1");
}

#[test]
fn the_manual_is_laid_out_to_fit_the_terminal() {
    let folder = Folder::new();
    let page = Shell::plain(&folder, &[]).enter(":help command");
    let mut prose = page.lines().filter(|line| !line.starts_with("    "));
    assert!(prose.all(|line| line.chars().count() <= 80), "{page}");
    has(page.clone(), "│0     │Success. This includes the answers false and \"no route\".");
    has(page.clone(), "--reuse-journal\nand --color WHEN, and respects NO_COLOR. Without --seed");
    has(page, "(:help rules)");
    has(Shell::plain(&folder, &[]).enter(":help greedy"), "[[0,0,1],[1,-1,-1]]");
}

#[test]
fn a_paste_defines_only_the_names_that_it_has() {
    let folder = Folder::new();
    let shell = &mut Shell::editing(&folder, &[]);
    shell.enter("let dungeon = 7; min_health([[1]])");
    has(shell.paste("-1,2\n3,4"), "puzzle is in `ans`");
    assert_eq!(shell.enter("dungeon"), "7");
    assert_eq!(shell.paste("[[1],\n [2]]"), "[[1], [2]]");

    shell.enter("Input: grid = [[0,1],[1,1]], health = 2");
    shell.enter("solve(ans)");
    assert_eq!(shell.enter("min_health(ans)"), "3");
    assert_eq!(shell.enter("min_health(grid)"), "3");
}

#[test]
fn what_a_failed_line_drew_is_not_drawn_again() {
    let folder = Folder::new();
    let shell = &mut Shell::plain(&folder, &["--seed", "1"]);
    shell.enter("let a = random(); let s = solve([[-1]]); oops");
    shell.enter("let b = random();");
    assert_eq!(shell.enter("a == b"), "false");
    let b = shell.enter("b");
    has(shell.enter(":save s.rhai"), "the script lacks `s`");
    assert_eq!(folder.run(&["run", "s"]).success(), format!("false\n{b}\n"));
}

#[test]
fn a_saved_script_never_prints_what_a_failed_line_has_made_stale() {
    for (lines, lost) in [
        (["d = dict();", "e = d;", "d[1] = 2; oops", "e.len()"], "e"),
        (
            ["seen = set();", "state = #{seen: seen};", "seen.add(1); oops", "state.seen.len()"],
            "state",
        ),
        (["d = dict();", "e = d; size = || e.len();", "d[1] = 2; oops", "size.call()"], "e"),
        (["big = set(0..50000);", "1;", "big.add(-1); oops", "big.len() - 50000"], "big"),
    ] {
        let folder = Folder::new();
        let shell = &mut Shell::plain(&folder, &[]);
        let shown = lines.map(|line| shell.enter(line));
        assert_eq!(shown[3], "1");
        has(shell.enter(":save s.rhai"), &format!("the script lacks `{lost}`"));
        assert_eq!(folder.run(&["run", "s"]).success(), "", "{lines:?}");
    }
}

#[test]
fn a_saved_script_has_what_a_closure_changed_in_a_line_that_is_left_out() {
    for line in ["bump.call(); oops", "twice(bump);"] {
        let folder = Folder::new();
        let shell = &mut Shell::plain(&folder, &[]);
        shell.enter("let count = 0; let bump = || { count += 1; };");
        shell.enter("fn twice(f) { f.call(); }");
        shell.enter(line);
        shell.enter("fn twice(f) { f.call(); f.call(); }");
        shell.enter("bump.call();");
        assert_eq!(shell.enter("count"), "2");
        assert_eq!(shell.enter(":save s.rhai"), "saved s.rhai");
        assert_eq!(folder.run(&["run", "s"]).success(), "2\n", "{line}");
    }
}

#[test]
fn a_container_that_only_ans_shares_is_saved_after_a_failed_line() {
    let folder = Folder::new();
    let shell = &mut Shell::plain(&folder, &[]);
    for line in ["d = dict();", "d", "d[1] = 2; oops", "d[1]"] {
        shell.enter(line);
    }
    assert_eq!(shell.enter(":save s.rhai"), "saved s.rhai");
    assert_eq!(folder.run(&["run", "s"]).success(), "dict()\n2\n");
}

#[test]
fn tab_offers_the_methods_of_a_container() {
    let folder = Folder::new();
    let shell = &mut Shell::editing(&folder, &[]);
    shell.enter("let s = set();");
    shell.enter("s.a\t7);");
    assert_eq!(shell.enter("s"), "set([7])");
}

#[test]
fn a_saved_script_has_the_seed_that_a_journal_brought() {
    let folder = Folder::new();
    let line = r#"sweep(#{}, #{journal: "j"}, |t| random(0..1000000000)).column("value")"#;
    let first = Shell::plain(&folder, &[]).enter(line);
    let shell = &mut Shell::plain(&folder, &[]);
    shell.enter(line);
    shell.enter(":save s.rhai");
    let again = Folder::with(&[("s.rhai", &folder.read("s.rhai"))]).run(&["run", "s"]).success();
    assert_eq!(again.lines().last(), first.lines().last());
}

#[test]
fn an_input_ends_where_rhai_says_it_does() {
    let folder = Folder::new();
    let shell = &mut Shell::editing(&folder, &[]);
    assert_eq!(shell.enter("#\"a (\nb\"#.len()"), "5");
    assert_eq!(shell.enter("/* a /* b */\n( */ 1"), "1");
    assert_eq!(shell.enter("`${if true { `:)` } else { `:(` }}`"), "\":)\"");
    has(shell.enter("print(\"open"), "not terminated");
}

#[test]
fn a_saved_session_draws_what_a_default_drew() {
    let folder = Folder::with(&[(
        "a.rhai",
        r#"let key = "n"; print([arg(key, random(1..=100)), random(1..=1000000)]);"#,
    )]);
    let shell = &mut Shell::plain(&folder, &["--seed", "1"]);
    let printed = [shell.enter(":run a n=5"), shell.enter(":run a n=6")].join("\n");
    shell.enter(":save s.rhai");
    assert_eq!(folder.run(&["run", "s.rhai"]).success().trim_end(), printed);
}

#[test]
fn a_signal_leaves_the_terminal_as_it_was() {
    for (command, sign, signal) in
        [("", ">> ", "TERM"), ("", ">> ", "HUP"), ("play --seed 1", "Health", "HUP")]
    {
        let folder = Folder::new();
        let mut sh = folder.command("sh");
        let own = format!("sh -c 'echo $$ > pid; exec dungeon {command}'");
        sh.args(["-c", &format!("stty -g > before; {own}; stty -g > after; echo ended")]);
        sh.env("TERM", "xterm").env("XDG_DATA_HOME", folder.path(".data"));
        let mut pty = rexpect::session::spawn_command(sh, Some(60_000)).unwrap();
        pty.exp_string(sign).unwrap();
        folder.sh(&format!("kill -{signal} $(cat pid)")).success();
        pty.exp_string("ended").unwrap();
        assert_eq!(folder.read("after"), folder.read("before"), "{command} {signal}");
    }
}

#[test]
fn habits_from_python_get_a_way_forward() {
    let folder = Folder::new();
    let mut shell = Shell::editing(&folder, &[]);
    for (input, advice) in [
        ("(1 + 5) // 2", "write / 2"),
        ("class Solution:\n    def minPathSum(self, grid):\n        return 0", "dungeon check"),
        ("def f(grid):\n    return 0", "dungeon check"),
        ("hi = 10; hi", "10"),
        ("hi //= 2", "write /= 2"),
        ("x = hi // hi  # half", "starts a comment"),
        ("x = hi // 2 if hi else 3", "starts a comment"),
        ("print((3 + hi) // max(1, 2))\n\n\n", "starts a comment"),
        ("fn mid(a, b) { a // b }\n\n\n", "starts a comment"),
        ("import heapq\ndef f(grid):\n    return 0", "dungeon check"),
        ("# mine\n@cache\ndef f(hi):\n    dirs = [(0,1),(1,0)]\n    return 1", "dungeon check"),
        ("class Solution {\n  int dirs[2][2] = {{0,1},{1,0}};\n};", "dungeon check"),
        ("m = n = 0", "one variable at a time"),
        ("solve([[0]], moves = \"four\")", "options go in a map"),
        ("solve([[0, -1]], 2)", "solve(grid, #{health: health})"),
        ("findSafeWalk([[0, 1]], 2)", "safe_walk(grid, health)"),
        ("float(\"inf\")", "1.0 / 0.0"),
        ("[0] * 3", "a.pad(n, 0)"),
        ("[i for i in 0..3]", "a comprehension"),
        ("m, n = 2, 3", "one variable at a time"),
        ("print(f\"{ans}\")", "backticks"),
        ("solve([[0, 1]], 2)", "solve(grid, #{problem: \"safe_walk\", health: health})"),
        ("while queue() {}", "expected bool, found Queue"),
        ("queue().append(3)", "use push"),
        ("dict().items()", "d[key]"),
        ("to_int(\"12\")", "parse_int"),
        ("[1, 2, 3][1:]", "a.extract(1..3)"),
        ("for k in #{a: 5} { print(k) }", "m.keys()"),
        ("solve([\"S..\", \"...\", \".xG\"])", "in row 2, the map has 'x'"),
        (":help", "dungeon check"),
        (":help bfs", "solvers"),
        (":help dijkstra", "solvers"),
        (":help memo", "solvers"),
    ] {
        has(shell.paste(input), advice);
    }
    for remark in ["1 + 5 // the two ends", "x = 5 // five", "fn f(n) {\n  n // result\n}"] {
        assert!(!shell.paste(remark).contains("comment"), "{remark}");
    }
    assert_eq!(shell.paste("hi"), "10");
}

#[test]
fn an_older_closure_follows_new_functions_constants_and_imports() {
    let folder = Folder::with(&[("a.rhai", "fn own() { 1 }"), ("b.rhai", "fn own() { 2 }")]);
    let mut shell = Shell::plain(&folder, &["--seed", "1"]);
    shell.enter(
        "import \"a\" as m; const K = 1; fn f() { 1 } let all = |t| \
         `${f()}${global::K}${m::own()}`;",
    );
    assert_eq!(shell.enter("all.call(0)"), "\"111\"");
    shell.enter("import \"b\" as m; const K = 2; fn f() { 2 }");
    let calls = "[all.call(0), [0].map(all)[0], sweep(#{}, all)[0].value]";
    assert_eq!(shell.enter(calls), r#"["222", "222", "222"]"#);
}
