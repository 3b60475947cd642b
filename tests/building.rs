//! Building levels in scripts.

use crate::harness::{Folder, eval};

#[test]
fn grids_do_arithmetic_and_keep_their_walls() {
    let code = r##"
        let g = grid([[1, "#"], [-3, 4]]);
        let h = grid([["#", 2], [5, 6]]);
        assert_eq(g + h, [["#", "#"], [2, 10]]);
        assert_eq(10 - g * 2, [[8, "#"], [16, 2]]);
        h -= g;
        assert_eq(-h, [["#", "#"], [-8, -2]]);
        assert_eq([[1]] + [[2]], [[1], [2]]);
        assert_eq(replaced(g, "#", 0), [[1, 0], [-3, 4]]);
        assert_eq(grid(solve(g).dp), [[3, "#"], [4, 1]]);
        assert_eq(positions(distances(g), |moves| moves == ()), [[0, 1]]);
        [sum(g), min(g), max(g), max(distances(g)), max(grid(1, 1, "#")), g[[-1, 0]]]"##;
    assert_eq!(eval(code), "[2, -3, 4, 2, (), -3]");
}

#[test]
fn a_puzzles_grid_can_be_written_within_its_rules() {
    let code = r##"
        let p = puzzle([[0, 0, 0]], #{objects: [#{at: [0, 1], gives: "key"}], expected: 1});
        let q = p;
        q.grid[0][1] = -4;
        q.grid[[0, 2]] -= 1;
        try { q.grid[0][1] = "#"; } catch (error) { print(error); }
        [min_health(p), min_health(q), q.has_expected, q.rules == p.rules]"##;
    assert_eq!(eval(code), "the object at [0, 1] is in a wall\n[1, 6, false, true]");
}

#[test]
fn a_search_takes_any_plain_state_and_finds_the_cheapest_path() {
    let code = r#"
        let roads = #{a: [["b", 1], ["c", 5]], b: [["c", 1.5], ["a", 0]], c: []};
        print(search("a", |town| roads[town], |town| town == "c"));
        print(search(#{n: 0}, |s| if s.n < 3 { [[#{n: s.n + 1}, 1], [#{n: s.n + 1.0}, 2]] } else { [] }, |s| false) == ());
        search([0], |s| [[[s[0] + 1], 4000000000000000001]], |s| s == [2]).cost"#;
    assert_eq!(
        eval(code),
        "#{cost: 2.5, states: [\"a\", \"b\", \"c\"]}\ntrue\n8000000000000000002"
    );
}

#[test]
fn bad_orders_name_their_cause() {
    let folder = Folder::new();
    for (code, message) in [
        ("maze(4, 9)", "at least 5×5"),
        ("maze(9, 9, #{lops: 1})", "did you mean `loops`"),
        ("caves(9, 9, #{walls: 45})", "from 0 to 1, not 45"),
        ("scattered(grid(2, 2), -1, 3)", "room for 2, not 3"),
        ("scattered(grid(2, 2), #{give: 1}, 1)", "did you mean `gives`"),
        ("scattered(grid(2, 2), -1, 1, #{among: [0, 1]})", "in `among`: expected a position"),
        ("tune(grid(2, 2), #{min_health: 3, fixed: [[2, 0]]})", "there is no row 2"),
        ("tune(grid(2, 2), #{cells: [-1]})", "`min_health` is required"),
        ("grid(1, 2) + grid(2, 1)", "one is 1×2, and the other 2×1"),
        ("grid(1, 1, 2) * 600000000", "1200000000 is out of range"),
        ("search(0, |n| [[n + 1, -1]], |n| false)", "a cost of 0 or more"),
        ("search(0, |n| [n + 1, 1], |n| false)", "[[next, cost], …]"),
        ("picture(grid(2, 2), #{heat: grid(2, 3)})", "a grid of 2×3"),
        (r#"moved(replay([[-5, 0]], "", #{health: 1}), "R")"#, "after the knight's death"),
        (r##"playable([grid(1, 1), grid([[0, "#"]])])"##, "level 2: this level cannot be played"),
        ("play(grid(2, 2, -1))", "playing needs a terminal"),
        ("const P = puzzle([[-1]]); P.grid[0][0] = 1", "onstant"),
    ] {
        let run = folder.run(&["-e", code]);
        assert!(run.status != Some(0) && run.err.contains(message), "{code}: {run:?}");
    }
}

#[test]
fn a_picture_shades_by_size_and_tells_routes_apart() {
    let folder = Folder::new();
    folder.eval(r#"save(picture(puzzle([[-1, -9], [1, 9]], #{name: "<&>"}), #{routes: ["RD", "DR"]}), "p.svg")"#);
    let picture = folder.read("p.svg");
    let distinct = |pattern| {
        let found = regex_lite::Regex::new(pattern)
            .unwrap()
            .find_iter(&picture)
            .map(|found| found.as_str())
            .collect::<Vec<_>>();
        std::collections::HashSet::<_>::from_iter(found).len()
    };
    assert_eq!(distinct(r#"rx="5" style="fill: #\w+"#), 4);
    assert_eq!(
        (
            distinct(r##"stroke="#\w+" stroke-width="3" stroke-dasharray"##),
            distinct(r#"stroke-dasharray="[^"]+"#)
        ),
        (2, 2)
    );
    assert!(picture.contains("&lt;&amp;&gt;") && picture.contains("b: 2 moves, needs 2 health"));
}
