//! Saved files.

use crate::harness::{CLASSIC, Folder};

#[test]
fn grids_and_puzzles_load_back_equal_in_every_format() {
    let code = r##"
        for g in [[[10], [20]], [[1, 2], [3, 4]], [["#", -1000000000, 0]], [["#"], ["#"]]] {
            for name in ["a.json", "new/folder/a.csv", "A.CSV"] {
                save(grid(g), name);
                assert_eq(load(name).grid, g);
            }
            let p = puzzle(g, #{moves: "four", health: 3, floor: 0, max_moves: 9, goal: [0, 0], expected: ()});
            for name in ["p.json", "p.jsonl"] {
                save(p, name);
                assert_eq(load(name), p);
                save([p, puzzle(g)], name);
                assert_eq(load_all(name), [p, puzzle(g)]);
            }
        }
        files("**/*.*").len()"##;
    assert_eq!(Folder::new().eval(code), "5");
}

#[test]
fn results_save_as_json() {
    let folder = Folder::new();
    folder.eval(
        r#"save(solve([[-1]]), "s.json"); save(replay([[-1, 0]], ""), "r.json");
         save(#{a: [1.5, (), "\""]}, "m.json")"#,
    );
    let steps = r#""steps":[{"row":0,"col":0,"cell":-1,"health":1}]}"#;
    assert_eq!(
        folder.read("s.json"),
        format!(r#"{{"problem":"dungeon","answer":2,"min_health":2,"route":"",{steps}{}"#, '\n')
    );
    assert!(folder.read("r.json").contains(r#""survived":true,"reached_goal":false"#));
    assert_eq!(folder.read("m.json"), "{\"a\":[1.5,null,\"\\\"\"]}\n");
}

#[test]
fn a_picture_has_every_cell_and_every_step() {
    let folder = Folder::new();
    for (value, steps) in
        [("grid(g)", 0), ("puzzle(g)", 0), ("solve(g)", 5), ("replay(g, \"DD\")", 3)]
    {
        folder.eval(&format!(r#"let g = {CLASSIC}; save({value}, "a.svg")"#));
        let picture = folder.read("a.svg");
        assert!(picture.starts_with("<svg") && picture.contains(">−10<"));
        assert_eq!(
            (picture.matches("class=\"cell").count(), picture.matches("class=\"step").count()),
            (9, steps)
        );
    }
    folder.run(&["-e", r#"save(grid(201, 200), "a.svg")"#]).ends(1, "the limit is 40,000");
}

#[test]
fn the_command_and_a_script_save_the_same_page() {
    let folder = Folder::new();
    folder.feed(&["solve", "-", "--html", "a.html"], CLASSIC).success();
    folder.eval(&format!(r#"save(trace({CLASSIC}), "b.html")"#));
    assert_eq!(folder.read("a.html"), folder.read("b.html"));
}

#[cfg(unix)]
#[test]
fn a_save_keeps_a_files_permissions_and_its_links() {
    let line = r#"echo old > a.txt; chmod 640 a.txt; ln -s a.txt link; dungeon -e 'save("new", "link")'; cat a.txt; ls -l a.txt"#;
    assert!(Folder::new().sh(line).success().starts_with("new-rw-r-----"));
}

#[cfg(unix)]
#[test]
fn a_tilde_is_the_home_folder() {
    let folder = Folder::new();
    let code = r#"save([[-4]], "~/a/g.json");
         min_health(load(files("~/a/*")[0])) + min_health(load("~/a/g.json"))"#;
    let run = folder.sh(&format!("HOME=$PWD/home dungeon -e '{code}'; ls"));
    assert_eq!(run.success(), "10\nhome\n");
}

#[test]
fn a_page_never_replaces_its_own_input() {
    let folder = Folder::with(&[("a.json", "[[-1]]")]);
    folder.run(&["solve", "a.json", "--html", "./a.json"]).ends(2, "would replace the input");
    assert_eq!(folder.read("a.json"), "[[-1]]");
}

#[cfg(unix)]
#[test]
#[ignore = "needs rsvg-convert"]
fn a_picture_has_its_colours_outside_a_browser() {
    let folder = Folder::new();
    folder.eval(r##"save(solve([[-1, 0], ["#", 1]]), "a.svg")"##);
    folder.sh("rsvg-convert a.svg -o a.png").success();
    let picture = crate::harness::pictures::colours(&folder.path("a.png"));
    let colours = [(28, 56), (80, 28), (28, 80), (80, 108), (22, 43)].map(|(x, y)| picture[y][x]);
    let [harm, paper, wall, heal, route] =
        [[0xfd, 0xe3, 0xc4], [0xff; 3], [0x4a, 0x51, 0x60], [0xd3, 0xe8, 0xfb], [0x5b, 0x2b, 0xd6]];
    assert_eq!(colours, [harm, paper, wall, heal, route]);
}

#[test]
fn a_blocked_cell_has_no_routes_in_a_table() {
    for value in ["trace(p)", "worksheet([p])"] {
        let folder = Folder::new();
        folder.eval(&format!(
            r#"let p = puzzle([[0, 1], [0, 0]], #{{problem: "unique_paths"}});
            save({value}, "a.html")"#
        ));
        let page = folder.read("a.html");
        let last_wall = page.rsplit("cell wall").next().unwrap();
        assert!(last_wall.split("</text>").next().unwrap().ends_with(">0"), "{value}");
    }
}

#[test]
fn a_dead_knight_does_not_heal() {
    let folder = Folder::new();
    let text =
        folder.eval(r#"let r = replay([[0, -3, 9, 0]], "RRR", #{health: 2}); save(r, "a.svg"); r"#);
    assert!(
        text.contains("†-3†") && text.ends_with("health 2 → 2 → -1\n†      he dies at [0, 1]"),
        "{text}"
    );
    let picture = folder.read("a.svg");
    assert!(picture.contains("he dies at [0, 1]") && !picture.contains(">8<"));
}
