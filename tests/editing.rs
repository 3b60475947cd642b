//! Writing code in the shell: its keys, the user's editor, pastes that come as keys, and its help.

use dungeon_script::Function;
use indoc::indoc;

use crate::harness::terminal::Shell;
use crate::harness::{Folder, has};

/// An editor that keeps what it was given in `seen`, and then makes this change to it.
fn editor(folder: &Folder, change: &str) {
    folder.write("editor.sh", format!("cp \"$1\" seen; sed '{change}' seen > \"$1\""));
}

/// Types lines that the editor hands over one by one, and returns what the last one prints.
fn enter_lines(shell: &mut Shell, lines: &str) -> String {
    shell.type_keys(&format!("{lines}\nprint(\"e\" + \"nd\")\n"));
    let screen = shell.wait_for("\nend\r");
    shell.output();
    screen
}

#[test]
fn new_lines_are_indented_and_alt_enter_adds_one_to_a_recalled_function() {
    let folder = Folder::new();
    editor(&folder, "");
    let shell = &mut Shell::editing(&folder, &[]);
    shell.enter("fn f(n) {\nif n > 0 {\nn *= 2;\n}\nn\n}");
    // Up, then back over the last line and its line end.
    shell.enter("\x1b[A\x1b[D\x1b[D\x1b\r+ 1");
    assert_eq!(shell.enter("f(3)"), "7");
    shell.enter(":edit f");
    let written = indoc! {"
        fn f(n) {
            if n > 0 {
                n *= 2;
            }
            n
            + 1
        }
    "};
    assert_eq!(folder.read("seen"), written);
    assert_eq!(shell.enter("[`a\n\tb\n}`]"), r#"["a\n\tb\n}"]"#);
    has(shell.enter("[1,\n\n"), "expecting ']'");
}

#[test]
fn edit_runs_the_last_input_or_a_function_as_it_was_changed() {
    let folder = Folder::new();
    let shell = &mut Shell::editing(&folder, &[]);
    editor(&folder, "s/oops/7/");
    has(shell.enter("6 * oops"), "unknown variable");
    shell.enter(":vars");
    assert_eq!(shell.enter(":edit"), "42");
    assert_eq!(shell.enter("\x1b[A"), "42");

    shell.paste("let k = 1\n/// Twice.\nfn f(n) { n * 2 }\nfn f() { 2 } fn g() { 2 }");
    editor(&folder, "s/2/3/");
    shell.enter(":edit f");
    assert_eq!(folder.read("seen"), "fn f() { 2 }\n\n/// Twice.\nfn f(n) { n * 2 }\n");
    assert_eq!(shell.enter("[f(), f(5), g()]"), "[3, 15, 2]");

    // An edit that does not compile is there to be edited again.
    editor(&folder, "s/{ 2/{ 4 +/");
    has(shell.enter(":edit g"), "error");
    editor(&folder, "s/+//");
    assert_eq!(shell.enter("g()"), "2");
    shell.enter(":edit g");
    assert_eq!(shell.enter("g()"), "4");
    has(shell.enter(":edit k"), "`k` is a variable");

    folder.write("editor.sh", "echo 'print(1)' > \"$1\"; exit 3");
    assert!(shell.enter(":edit").starts_with("error: nothing was run"));
    has(shell.enter(":edit nonesuch"), "you have no function `nonesuch`");
}

#[test]
fn an_edited_module_is_imported_again_or_else_named_in_a_note() {
    let folder = Folder::with(&[("lib.rhai", "fn hp() { 5 } fn twice() { 2 * hp() }")]);
    let shell = &mut Shell::plain(&folder, &[]);
    shell.enter("import \"lib\" as m");
    shell.enter("fn hp() { 100 }");
    for (name, change, both) in
        [("lib.rhai", "s/5/6/", "[12, 100]"), ("m::hp", "s/6/7/", "[14, 100]")]
    {
        editor(&folder, change);
        assert_eq!(shell.enter(&format!(":edit {name}")), "import \"lib.rhai\" as m;");
        assert_eq!(
            shell.enter(
                "[0, 1, 2].map(|n| { let all = []; for i in 0..3 { all = \
             [m::twice(), hp()] } all })[2]"
            ),
            both
        );
    }
    folder.write("outer.rhai", "import \"lib\" as inner; fn hp() { inner::hp() }");
    shell.enter("import \"outer\" as o");
    editor(&folder, "s/7/8/");
    shell.enter(":edit lib");
    assert_eq!(shell.enter("[o::hp(), m::hp(), hp()]"), "[8, 8, 100]");
    folder.write("lib.rhai", "fn twice() { 0 }");
    has(shell.enter("m::twice()"), "lib.rhai has changed; to use its new code, import `m` again");
    has(shell.enter("fn through() { m::twice() } 1"), "lib.rhai has changed");
    has(shell.enter("through()"), "lib.rhai has changed");
    assert_eq!(shell.enter("hp()"), "100");
    shell.enter("import \"lib\" as m");
    assert_eq!(shell.enter("m::twice()"), "0");
    has(shell.enter(":save all.rhai"), "lib.rhai has changed since it was imported");
}

#[test]
fn a_module_that_did_not_compile_is_still_never_run_as_a_script() {
    let folder = Folder::with(&[("lib.rhai", "fn f() { 1 + }")]);
    let shell = &mut Shell::plain(&folder, &[]);
    shell.enter("fn f() { 100 }");
    has(shell.enter("import \"lib\" as m"), "error");
    editor(&folder, "s/1 +/1/");
    has(shell.enter(":edit lib"), "lib.rhai is a module");
    shell.enter("import \"lib\" as m");
    editor(&folder, "s/1/1 +/");
    has(shell.enter(":edit m"), "error");
    has(shell.enter("m::f()"), "lib.rhai has changed");
    editor(&folder, "s/1 +/2/");
    shell.enter(":edit m");
    assert_eq!(shell.enter("[m::f(), f()]"), "[2, 100]");
}

#[test]
fn edit_changes_a_script_in_place_and_a_bundled_one_in_a_copy() {
    let folder = Folder::with(&[("scripts/my own.rhai", "print(arg(\"n\", 0) + 1);")]);
    let shell = &mut Shell::plain(&folder, &[]);
    editor(&folder, "s/1/2/");
    assert_eq!(shell.enter(":edit 'my own' n=5"), "7");
    assert_eq!(folder.run(&["run", "my own"]).success(), "2\n");
    editor(&folder, "1s/^/exit(\"mine\"); /");
    has(shell.enter(":edit tour"), "tour.rhai is your copy");
    assert_eq!(folder.run(&["run", "tour"]).success(), "mine\n");
    folder.write("editor.sh", "echo 'let fresh = 8;' > \"$1\"");
    shell.enter(":edit new.rhai");
    assert_eq!(shell.enter("fresh"), "8");
    shell.enter(":edit init");
    assert_eq!(Shell::plain(&folder, &[]).enter("fresh"), "8");
}

#[test]
fn assigning_to_a_new_name_defines_it_at_the_top_level_only() {
    let folder = Folder::new();
    let shell = &mut Shell::editing(&folder, &[]);
    assert_eq!(shell.enter("x = 3"), "");
    shell.enter("get = || x; x = 4; y = 1; if true { y = 2 } z = y");
    shell.paste("w = 1\nlet v = || w; w = w + 1");
    assert_eq!(shell.enter("[get.call(), y, z, v.call()]"), "[4, 2, 2, 2]");
    for line in ["if true { inner = 1 }", "lost = lost + 1", "more += 1"] {
        has(shell.enter(line), "unknown variable");
    }
    has(shell.enter("const K = 1; K = 2"), "constant");
    shell.enter(":save s.rhai");
    has(folder.read("s.rhai"), "let x = 3;\nlet get = || x; x = 4; let y = 1;");
    assert_eq!(folder.run(&["run", "s"]).success(), "[4, 2, 2, 2]\n");
    folder.run(&["-e", "x = 3"]).ends(1, "needs `let`");
}

#[test]
#[cfg(target_os = "linux")]
fn the_init_script_runs_for_the_shell_alone() {
    const INIT: &str = ".config/dungeon/init.rhai";
    let folder = Folder::with(&[(INIT, "fn mine() { 5 }\nlet side = 2;"), ("s.rhai", "mine()")]);
    let shell = &mut Shell::plain(&folder, &[]);
    assert_eq!(shell.enter("mine() + side"), "7");
    shell.enter(":save saved.rhai");
    assert_eq!(folder.run(&["run", "saved"]).success(), "7\n");
    for call in ["dungeon run s", "dungeon -e 'mine()'", "dungeon < s.rhai"] {
        folder.sh(&format!("XDG_CONFIG_HOME=$PWD/.config {call}")).ends(1, "unknown function");
    }
    for (code, complaint) in [("let a = 1;\noops()", "init.rhai:2:1"), ("exit(3)", "status 3")] {
        folder.write(INIT, code);
        let shell = &mut Shell::start(&folder, "dumb", &[]);
        has(shell.wait_for(">> "), complaint);
        assert_eq!(shell.enter("1 + 1"), "2");
    }
}

#[test]
fn help_searches_and_knows_the_users_functions() {
    let folder = Folder::new();
    let shell = &mut Shell::editing(&folder, &[]);
    has(shell.enter(":help Teleporter"), "\n  levels   ");
    assert!(!shell.enter(":help ice").contains("random_grid"));
    has(shell.enter(":help fewest moves"), "\n  distances   ");
    has(shell.enter(":help keys and doors"), "\n  levels   ");
    has(shell.enter(":help how do I make a level harder?"), "\n  tune   ");
    has(shell.enter(":help how do I reload a module"), "These mention `module`:");
    has(shell.enter(":help save my session"), "\n  :save FILE   ");
    assert!(shell.enter(":help :save").starts_with(":save FILE"));
    assert!(shell.enter(":help save").starts_with("save("));
    has(shell.enter(":help xyzzy"), "nothing mentions `xyzzy`");
    shell.enter("/// Counts the xyzzy. All of them.\nfn traps(g) { 0 }");
    has(shell.enter(":help"), "Your functions:\n  traps(g)                    Counts the xyzzy.");
    assert_eq!(shell.enter(":help trap\t"), "traps(g)\n\nCounts the xyzzy. All of them.");
    has(shell.enter(":help xyzzy"), "\n  traps   ");
}

#[test]
fn help_keeps_every_character_of_the_code_that_it_quotes() {
    let folder = Folder::new();
    let shell = &mut Shell::editing(&folder, &[]);
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let asking =
        Function::all().iter().map(|function| format!(":help {}\n:vars\n", function.name()));
    let shown = shell.paste(&asking.collect::<String>());
    let answers: Vec<_> = shown.split_terminator("no variables yet").map(squeezed).collect();
    assert_eq!(answers.len(), Function::all().len());
    for (function, shown) in Function::all().iter().zip(answers) {
        for code in function.doc().split("```").next().unwrap().split('`').skip(1).step_by(2) {
            has(&shown, &squeezed(code));
        }
    }
}

#[test]
fn a_modules_names_are_completed() {
    let module = indoc! {"
            export const SIDE = 4;
            /// Lucky.
            fn seven() { 7 } private fn secret() {} let f = || 1;"};
    let folder = Folder::with(&[("lib.rhai", module)]);
    let shell = &mut Shell::editing(&folder, &[]);
    shell.enter("import \"lib\" as helpers");
    assert_eq!(shell.enter("help\tse\t) * helpers::S\t + dungeon::min_he\t[[-1]])"), "30");
    assert_eq!(shell.enter(":help helpers::seven"), "helpers::seven()\n\nLucky.");
    assert_eq!(shell.enter(":help helpers").trim(), format!("{:27} Lucky.", "helpers::seven()"));
}

#[test]
fn an_example_from_the_manual_can_be_pasted_with_its_prompts() {
    let folder = Folder::new();
    let shell = &mut Shell::editing(&folder, &[]);
    let shown = shell.paste(indoc! {"
            >> fn f(n) {
                 n + 1
               }
            >> f(1)
            2
            >> :time f(2)
            3
            took 1µs"});
    assert!(
        shown.starts_with("note: skipped 3 lines") && shown.contains("\n2\n3\ntook"),
        "{shown}"
    );
    assert_eq!(shell.enter(">> f(4) +\n1"), "6");
    assert_eq!(shell.paste("[64\n>> 2]"), "[16]");
    has(shell.paste("S.^.k\n.##..\n....G"), "needs a legend");
}

#[test]
fn a_grid_that_is_pasted_as_keys_keeps_its_cells() {
    let folder = Folder::new();
    let shell = &mut Shell::editing(&folder, &[]);
    for (rows, cells) in [
        ("3\t-2\t-4\n", "[[3,-2,-4]]"),
        ("3\t-2\n-4\t#\n0\t1\n", "[[3,-2],[-4,\"#\"],[0,1]]"),
        ("-1 -2 -3\n-4 -5 -6\n", "[[-1,-2,-3],[-4,-5,-6]]"),
        ("1,-2,3\n4,5,6", "[[1,-2,3],[4,5,6]]"),
        ("| a | b |\n|---|---|\n| -1 | 2 |\n", "[[-1,2]]"),
        ("##.\n#S1\n..G", "[[\"#\",\"#\",0],[\"#\",0,1],[0,0,0]]"),
    ] {
        enter_lines(shell, rows);
        assert_eq!(shell.enter("print(to_json(ans.grid))"), cells);
    }
    assert_eq!(shell.enter("5 -2"), "3");
    assert_eq!(shell.enter("if true {\n\t7;\t// a tab\n\t8\n}"), "8");
}

#[test]
fn a_grid_that_is_pasted_as_keys_is_not_redrawn_at_each() {
    let folder = Folder::new();
    let shell = &mut Shell::editing(&folder, &["--color", "always"]);
    let row = |between| ["-10"; 30].join(between);
    let listed =
        |between| format!("solve([{}])", vec![format!("[{}]", row(", ")); 30].join(between));
    for text in [vec![row("\t") + "\n"; 30].concat(), listed(",\n"), listed(", ")] {
        let screen = enter_lines(shell, &text);
        assert!(screen.len() < 150 * text.len(), "{} bytes for {}", screen.len(), text.len());
        assert_eq!(shell.enter("print(min_health(ans))"), "591");
    }
}

#[test]
fn a_plain_terminal_takes_a_long_input_and_drops_one_at_ctrl_c() {
    let folder = Folder::new();
    let shell = &mut Shell::plain(&folder, &[]);
    shell.enter(&format!("let g = [\n{}[0, 0, 0]];", "[-1, 0, 0],\n".repeat(2000)));
    assert_eq!(shell.enter("g.len()"), "2001");
    shell.type_keys("[1,\n");
    shell.wait_for(".. ");
    shell.pty.send_control('c').unwrap();
    shell.wait_for(">> ");
    assert_eq!(shell.enter("2 + 2"), "4");
}

#[test]
fn save_replaces_only_what_it_wrote_and_says_what_it_cannot_keep() {
    let folder = Folder::with(&[("levels.json", "[[1]]"), ("mine.rhai", "1")]);
    let shell = &mut Shell::plain(&folder, &[]);
    for name in ["levels.json", "mine.rhai"] {
        has(shell.enter(&format!(":save {name}")), "was not overwritten");
    }
    assert_eq!([folder.read("levels.json"), folder.read("mine.rhai")], ["[[1]]", "1"]);
    assert_eq!(shell.enter(":save s.rhai"), "saved s.rhai");
    shell.enter("if false { play([[-1]]) }");
    has(shell.enter(":save s.rhai"), "needs a terminal");
    has(folder.read("s.rhai"), "play(");

    let edited = folder.read("s.rhai") + "fn by_hand() { 2 }";
    folder.write("s.rhai", &edited);
    for shell in [shell, &mut Shell::plain(&folder, &[])] {
        has(shell.enter(":save s.rhai"), "was not overwritten");
    }
    assert_eq!(folder.read("s.rhai"), edited);
    let shell = &mut Shell::plain(&folder, &[]);
    shell.enter(":run s.rhai");
    has(shell.enter(":save s.rhai"), "saved s.rhai");
    has(folder.read("s.rhai"), "fn by_hand");
}

#[test]
fn each_input_gets_its_own_notes() {
    let folder = Folder::new();
    let shell = &mut Shell::plain(&folder, &[]);
    for _ in 0..2 {
        has(shell.enter("min_health(\"1#\\n34\")"), "read each character as a cell");
    }
}
