//! Playing in a pseudo-terminal.

use crate::harness::Folder;
use crate::harness::terminal::Shell;

pub(crate) const CELLAR: &str = r##"{"name": "Cellar", "moves": "four", "grid": ["SD.G", "k^##", "^###"],
    "legend": {"^": -3, "k": {"gives": "key"}, "D": {"needs": "key"}}}"##;
const LEAVES_SCREEN: &str = "\x1b[?25h\x1b[?1049l";

/// Presses keys, with `RDLU` for the arrows, and waits for what they should show.
#[track_caller]
fn press(game: &mut Shell, keys: &str, shown: &str) {
    let arrow =
        |key| "UDRL".find(key).map_or(String::from(key), |at| format!("\x1b[{}", &"ABCD"[at..=at]));
    game.type_keys(&keys.chars().map(arrow).collect::<String>());
    game.wait_for(shown);
}

#[test]
fn a_game_refuses_hints_undoes_and_returns_its_replay() {
    let folder = Folder::with(&[("cellar.json", CELLAR)]);
    let shell = &mut Shell::editing(&folder, &[]);
    press(shell, "let r = play(load(\"cellar.json\"));\n", "Health 1   Moves 0   Items: nothing");
    press(shell, "R", "You cannot go right: it asks for key.");
    press(shell, "h", "Hint: go down");
    press(shell, "D", "Items: key");
    press(shell, "D", "You died.");
    press(shell, "h", "No move wins from here.");
    press(shell, "u", "Health 1   Moves 1");
    press(shell, "h", "Hint: go up");
    press(shell, "r", "Moves 0   Items: nothing");
    press(shell, "\rDURRR", "You won! Enter leaves.");
    press(shell, "\r", LEAVES_SCREEN);
    shell.wait_for(">> ");
    assert_eq!(shell.enter("[r.route, r.items]"), r#"["DURRR", #{key: 1}]"#);

    press(shell, "play(maze(9, 9))\n", "q quit");
    press(shell, "\x03", LEAVES_SCREEN);
    shell.wait_for("interrupted");
    shell.wait_for(">> ");
    assert_eq!(shell.enter("r.reached_goal"), "true");
}

#[test]
fn the_command_plays_each_level_in_turn_and_scrolls_a_large_one() {
    let folder = Folder::new();
    folder.eval(r#"save([puzzle([[0, 0], [0, -1]], #{moves: "eight"}), puzzle(filled(grid(1, 300), 0, 140, -777))], "two.json")"#);
    let game = &mut Shell::start(&folder, "xterm", &["play", "two.json"]);
    game.wait_for("3 ↘");
    press(game, "3", "Enter goes to the next level");
    press(game, "\r", "Level 1: won after 1 move (DR)");
    assert!(!game.wait_for("q quit").contains("-777"));
    press(game, &"R".repeat(138), "-777");
    press(game, "q", "Level 2: left after 138 moves");

    let game = &mut Shell::start(&folder, "xterm", &["play"]);
    game.wait_for("q quit");
    game.pty.process_mut().signal(rexpect::process::Signal::SIGTERM).unwrap();
    game.wait_for(LEAVES_SCREEN);
    folder.run(&["play", "two.json"]).ends(2, "playing needs a terminal");
}

#[test]
fn each_cell_shows_its_number_for_the_next_move_and_space_waits() {
    let level = r###"{"grid": ["S^m#", "##G#"], "moves": "four,W", "period": 2, "message": "Mind the beat.",
        "legend": {"^": {"when": [{"beats": [1], "cell": -7}]}, "m": {"cell": -2, "becomes": 0}}}"###;
    let folder = Folder::with(&[("level.json", level)]);
    let game = &mut Shell::start(&folder, "xterm", &["play", "level.json"]);
    assert!(game.wait_for("Mind the beat.").contains("^-7"));
    press(game, "h", "Hint: wait");
    press(game, " ", "Moves 1   Next beat 0");
    assert!(!game.wait_for("space waits").contains("-7"));
    press(game, "RRD\r", "won after 4 moves WRRD");
}
