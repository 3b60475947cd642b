//! Levels, maps and binary files, through scripts and the command line.

use png::BitDepth::{Eight, Four, Sixteen};
use png::ColorType::{Grayscale, GrayscaleAlpha, Rgb};

use crate::harness::pictures::png;
use crate::harness::{Folder, eval};

const LEVEL: &str = r#"let level = puzzle(["ST#T", "k#.D", "^#.G"], #{name: "<Crypt>", moves: "eight", move_cost: 1, max_health: 9,
    legend: #{"^": -3, k: #{gives: "key"}, D: #{takes: "key"}, T: #{to: "T"}, G: #{needs: "key", is_goal: true}}});"#;

#[test]
fn every_view_shows_a_level() {
    let folder = Folder::new();
    let saves = r#"save(solve(level), "a.svg");
        save(trace(level), "a.html");
        save(worksheet([level]), "b.html");"#;
    let text = folder.eval(&format!("{LEVEL} {saves} solve(level)"));
    assert!(
        text.contains("route  D(UR)")
            && text.contains('↗')
            && text.contains("items  key at [1, 0]"),
        "{text}"
    );
    for view in [text, folder.read("a.svg"), folder.read("a.html"), folder.read("b.html")] {
        assert!(
            view.contains("Crypt")
                && view.contains("k  gives key")
                && view.contains("teleports to [0, 3]"),
            "{view}"
        );
    }
    assert!(
        folder.read("a.html").contains("teleport to [0, 3]")
            && !folder.read("a.svg").contains("<Crypt>")
    );
}

#[test]
fn a_level_is_a_value_that_saves() {
    let code = r#"save(level, "a.json"); let again = load("a.json");
        [again == level, again.name, puzzle(level.grid, level.rules) == level, solve(level).steps[1].items]"#;
    assert_eq!(eval(&format!("{LEVEL} {code}")), r#"[true, "<Crypt>", true, #{key: 1}]"#);
}

#[test]
fn a_lack_is_explained() {
    let folder = Folder::new();
    folder.write("bare.txt", "S^^G\n.##.\n....\n");
    folder.run(&["solve", "bare.txt"]).ends(2, "the map has '^', which needs a legend");
    folder.write("header.txt", "S|G\n7|2\n3|4");
    folder.run(&["solve", "header.txt"]).ends(2, "could be a title or cells");
    assert!(eval(r#"solve("G.S")"#).contains("only right and down are allowed"));
    assert!(eval(r#"solve("S#G")"#).contains("cut off the goal"));
    assert!(
        eval(r#"solve("SDG", #{legend: #{D: #{needs: "key"}}})"#).contains("[0, 1] asks for 1 key")
    );
    folder.run(&["-e", &format!("{LEVEL} solve(level).dp[0]")]).ends(1, "so there is no table");
    folder.run(&["-e", r#"replay(grid(2, 2), "R", #{start: "left"})"#]).ends(1, "several starts");
}

#[test]
fn the_new_rules_are_flags() {
    let folder = Folder::with(&[("map.txt", "A*.\nA.E\n")]);
    let flags = "solve map.txt --json --problem min_path_sum --moves R,DR --move-cost 2 --legend \
         A=start,*=#,E=goal";
    let line = folder.run(&flags.split(' ').collect::<Vec<_>>()).success();
    assert!(
        line.contains(r#""answer":4"#) && line.contains(r#""route":"(DR)R","start":[0,0]"#),
        "{line}"
    );
}

fn npy(header: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{{header}}}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

#[test]
fn arrays_and_pictures_are_grids() {
    let folder = Folder::new();
    folder.write(
        "columns.npy",
        npy("'descr': '>i2', 'fortran_order': True, 'shape': (2, 2)", &[0, 1, 0, 3, 0, 2, 0, 4]),
    );
    let halves = [0x3c, 0, 0x40, 0, 0x42, 0, 0x44, 0];
    folder.write(
        "small.npy",
        npy("'descr': '>f2', 'fortran_order': False, 'shape': (2, 2)", &halves),
    );
    folder.write("plain.pgm", "P2 2 2 9 1 2 3 4\n");
    folder.write("wide.pgm", b"P5 2 2 1000 \0\x01\0\x02\0\x03\0\x04");
    folder.write("noted.pgm", "P2 # size\n2 2#\r9\n# cells\n1 2 3 4");
    folder.write("grey.png", png(2, 2, (Grayscale, Eight), &[1, 2, 3, 4]));
    folder.write("few.png", png(2, 2, (Grayscale, Four), &[0x12, 0x34]));
    folder.write("deep.png", png(2, 2, (Grayscale, Sixteen), &[0, 1, 0, 2, 0, 3, 0, 4]));
    folder
        .write("opaque.png", png(2, 2, (GrayscaleAlpha, Eight), &[1, 255, 2, 255, 3, 255, 4, 255]));
    folder.eval(r#"save([[1, 2], [3, 4]], "own.npy")"#);
    let names = "columns.npy small.npy own.npy plain.pgm wide.pgm noted.pgm grey.png few.png \
         deep.png opaque.png";
    for name in names.split(' ') {
        assert_eq!(folder.eval(&format!("load({name:?}).grid")), "1 2\n3 4", "{name}");
    }

    folder.write(
        "huge.npy",
        npy("'descr': '|i1', 'fortran_order': False, 'shape': (90000, 90000)", &[]),
    );
    folder.write("short.npy", npy("'descr': '|i1', 'fortran_order': False, 'shape': (2, 2)", &[1]));
    folder.write(
        "half.npy",
        npy("'descr': '<f4', 'fortran_order': False, 'shape': (1, 1)", &0.5f32.to_le_bytes()),
    );
    folder.write("huge.pgm", "P5 60000 60000 255 ");
    folder.write("red.png", png(1, 1, (Rgb, Eight), &[9, 0, 0]));
    folder.write("over.pgm", "P2 2 1 9 1 12");
    folder.write("short.pgm", "P2 2 1 9 1");
    folder.write("text.npy", "1 2");
    folder.write("near.pgm", "P2 1 1 65534 32704");
    assert_eq!(folder.eval(r#"load("near.pgm").grid"#), "32704");
    for (name, message) in [
        ("over.pgm", "[0, 1] is 12, above the maximum of 9"),
        ("short.pgm", "ends before"),
        ("text.npy", "does not begin as a .npy"),
        ("huge.npy", "limit"),
        ("huge.pgm", "limit"),
        ("short.npy", "ends before"),
        ("half.npy", "0.5"),
        ("red.png", "greyscale"),
    ] {
        folder.run(&["solve", name]).ends(2, message);
    }
    folder.run(&["-e", r##"save([["#"]], "wall.npy")"##]).ends(1, "cannot hold the wall");
}

#[test]
fn tiled_maps_are_read_and_written() {
    let map = r#"{"tilesets": [{"firstgid": 11}], "layers": [{"type": "tilelayer", "width": 4, "height": 1, "data": [15, 2147483661, 0, 16]}]}"#;
    let folder = Folder::with(&[("in.tmj", map)]);
    let first = folder.run(&["run", "tiled", "path=in.tmj", "out=out.tmj"]).success();
    assert!(first.contains("needs 4 health"), "{first}");
    assert_eq!(folder.run(&["run", "tiled", "path=out.tmj"]).success(), first);
    assert!(folder.run(&["run", "tiled"]).success().contains("Saved example.tmj"));
    assert!(
        folder.read("example.tmj").contains(r#""image":"example.tmj.png""#)
            && folder.path("example.tmj.png").exists()
    );
    folder.run(&["run", "tiled", "path=example.tmj", "out=sub/copy.tmj"]).success();
    assert!(folder.read("sub/copy.tmj").contains(r#""image":"../example.tmj.png""#));

    let with = |old: &str, new: &str| {
        folder.write("other.tmj", map.replace(old, new));
        folder.run(&["run", "tiled", "path=other.tmj"])
    };
    let grouped = map
        .replace(r#""layers": ["#, r#""layers": [{"type": "group", "layers": ["#)
        .replace("]}]}", "]}]}]}");
    assert_eq!(with(map, &grouped).success(), first);
    for (old, new, message) in [
        ("{\"tilesets", r#"{"orientation": "hexagonal", "tilesets"#, "is hexagonal"),
        ("{\"tilesets", r#"{"infinite": true, "tilesets"#, "is infinite"),
        (
            "\"layers\": [",
            r#""layers": [{"type": "objectgroup", "name": "keys", "objects": [{}]}, "#,
            r#""keys" has objects"#,
        ),
        (
            "\"layers\": [",
            r#""layers": [{"type": "group", "layers": [{"type": "tilelayer"}]}, "#,
            "2 layers of tiles",
        ),
        ("[15, 2147483661, 0, 16]", "\"eJw=\"", "is encoded"),
    ] {
        with(old, new).ends(1, message);
    }
}

#[test]
fn every_change_of_problem_keeps_the_stated_moves() {
    let folder = Folder::new();
    let run = |code: &str| {
        folder.run(&[
            "--seed",
            "1",
            "-e",
            &format!(
                "let g = [[1,9,1,1,1],[1,1,1,9,1]]; let p = puzzle(g, #{{moves: \"four\"}}); {code}"
            ),
        ])
    };
    for (code, answer) in [
        ("min_path_sum(p)", "8"),
        ("min_path_sum(to_json(p))", "8"),
        (r#"min_path_sum(p, #{moves: "right_down"})"#, "14"),
        (r#"min_path_sum(puzzle(g, #{problem: "safe_walk"}))"#, "14"),
        (r#"min_path_sum(puzzle(g, #{problem: "safe_walk", moves: "four"}))"#, "8"),
        (
            r#"let q = puzzle(g, #{moves: "right_down"});
                [safe_walk(q, 9), safe_walk(to_json(q), 9), safe_walk(g, 9)]"#,
            "[false, false, true]",
        ),
        ("min_path_sum(maze(21, 21))", "0"),
        (r#"unique_paths(puzzle(grid(2, 2), #{moves: ["R", "D", "DR"]}))"#, "3"),
        (r#"solve(p, #{problem: "min_path_sum"}).answer"#, "8"),
        (r#"solve(puzzle(p, #{problem: "min_path_sum"})).answer"#, "8"),
        (r#"solve(to_json(p), #{problem: "min_path_sum"}).answer"#, "8"),
        ("min_path_sum(puzzle(p, #{health: 3}))", "8"),
    ] {
        let run = run(code);
        assert!(run.out.trim_end() == answer && run.err.is_empty(), "{code}: {run:?}");
    }
    run("unique_paths(puzzle(grid(2, 2), #{moves: \"four\"}))").ends(1, "right_down");
    folder.write("p.txt", "moves four\n1 9 1 1 1\n1 1 1 9 1");
    let flagged = folder.run(&["solve", "p.txt", "--problem", "min_path_sum", "--quiet"]);
    assert_eq!(flagged.success(), "8\n");
}

#[test]
fn numpys_scalars_are_cells_and_rs_labels_are_refused() {
    let solve = |text: &str| Folder::new().feed(&["solve", "-", "--quiet"], text);
    assert_eq!(solve("[[np.int64(-2), np.float32(-3.0)], [np.int8(-5), 1]]").success(), "6\n");
    solve("[[tensor(-2), tensor(-3)], [tensor(-5), tensor(1)]]").ends(2, "found `tensor(-2)`");
    for text in [
        "\"V1\" \"V2\"\n\"1\" -2 -3\n\"2\" -5 1\n",
        "\"1\" -2 -3\n\"2\" -5 1\n",
        "V1 V2\n1 -2 -3\n2 -5 1\n",
        "\"7\",-2\n\"9\",1\n",
    ] {
        solve(text).ends(2, "row.names = FALSE");
    }
    assert_eq!(solve("\"-1\",\"-2\"\n\"#\",\"0\"\n").success(), "4\n");
}

#[test]
fn the_vault_needs_its_key() {
    let printed = Folder::new().run(&["run", "keys"]).success();
    assert!(
        printed.contains("max_health 9: no route") && printed.contains("asks for 1 key"),
        "{printed}"
    );
}

#[test]
fn cells_that_change_go_through_every_function() {
    let folder = Folder::new();
    let code = r##"
        let legend = #{m: #{cell: -6, becomes: 0, when: [#{has: "sword", cell: -2}]}, s: #{gives: "sword"}, "_": #{carries: "onward"}};
        let level = puzzle(["S__.m.G", "s######"], #{legend: legend, moves: "four,W", period: 2});
        assert_eq(to_text(level, legend), "S__.m.G\ns######\n");
        save(level, "level.json");
        save(solve(level), "route.svg");
        save(trace(level), "trace.html");
        save(worksheet([level]), "sheet.html");
        assert_eq(load("level.json"), level);
        assert_eq(min_health(tune(level, #{min_health: 5})), 5);
        assert_eq(scattered(level, #{toggles: "red", cell: -1}, 2).rules.objects.len(), 6);
        assert_eq(turned(turned(level, "clockwise"), "anticlockwise"), level);
        let r = moved(replay(level, "DUW", #{health: 3}), "R");
        [tradeoff(level).map(|best| [best.max_moves, best.min_health]), r.at, r.steps.len(), r.can_win, r.hint, trace(level).entries[4].text]"##;
    assert_eq!(
        folder.eval(&format!("print({{ {code} }})")),
        r#"[[[4, 7], [6, 3]], [0, 3], 7, true, "R", "carried R to [0, 2]: 3 + 0 = 3"]"#
    );
    assert_eq!(
        folder.run(&["solve", "level.json", "--period", "3", "--moves", "R,W", "-q"]).success(),
        "7\n"
    );
    folder.run(&["-e", r#"solve(load("level.json")).dp[0][0]"#]).ends(1, "change or carry");
    folder.run(&["-e", r#"surviving_routes(load("level.json"))"#]).ends(1, "waits or `carries`");
}

#[test]
fn an_audit_is_printed_or_given_as_json() {
    let folder = Folder::with(&[(
        "level.json",
        r#"{"grid": ["S.DG", "k^.."], "moves": "four", "legend": {"^": -2, "k": {"gives": "key"}, "D": {"needs": "key"}}}"#,
    )]);
    assert_eq!(
        folder.run(&["solve", "level.json", "--audit", "--json"]).success().trim(),
        r#"{"health":1,"route":"DURRR","start":[0,0],"par":5,"orders":1,"idle":[[1,1]],"skippable":[],"pitfalls":0,"unsettled":[]}"#
    );
    let report = folder.run(&["solve", "level.json", "--audit", "--health", "3"]).success();
    assert!(report.contains("without touching any one of D, k"), "{report}");
    folder.run(&["solve", "level.json", "--audit", "--moves", "R"]).ends(2, "cannot be won");
}

#[test]
fn a_route_that_doubles_back_shows_both_ways_and_their_order() {
    let level = r#"puzzle(["k...S.......DG"], #{moves: "four", legend: #{k: #{gives: "key"}, D: #{needs: "key"}}})"#;
    let folder = Folder::new();
    let shown = folder.eval(&format!(
        r#"let p = {level}; save(picture(p, #{{routes: [solve(p)]}}), "p.svg"); solve(p)"#
    ));
    assert!(
        shown.contains("k↔↔↔S→→→→→→→DG") && shown.contains("He turns back at [0, 0]."),
        "{shown}"
    );
    assert_eq!(folder.read("p.svg").matches(r#"class="turn""#).count(), 1);
}
