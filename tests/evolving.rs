//! `evolve`, and the audits that it is usually scored by.

use crate::harness::{Folder, eval};

const LEVEL: &str = r#"
    let legend = #{"^": -2, k: #{gives: "key"}, D: #{needs: "key"}, T: #{to: "x"}, x: -7};
    let level = puzzle(["S.D.G", "k#^^.", "T#..x"], #{moves: "four", legend: legend});"#;

#[test]
fn it_keeps_the_pieces_and_finds_a_higher_score() {
    let code = "
        let best = evolve(level, |p| audit(p).par, #{steps: 300, fixed: [[1, 1], [0, 4]]});
        let teleporter = best.rules.objects.filter(|object| object.to != ())[0];
        assert(audit(best).par > audit(level).par);
        [sum(best), positions(best, \"#\").len(), best[1][1], best.rules.goal, best.grid[teleporter.to]]";
    assert_eq!(eval(&format!("{LEVEL} {code}")), r##"[-11, 2, "#", [0, 4], -7]"##);
}

#[test]
fn a_seed_gives_the_same_level_on_any_number_of_threads() {
    let code =
        format!("{LEVEL} to_json(evolve(level, |p| audit(p).par + random(), #{{steps: 200}}))");
    let run = |seed, threads| {
        Folder::new().run(&["--seed", seed, "--threads", threads, "-e", &code]).success()
    };
    assert_eq!(run("1", "1"), run("1", "3"));
    assert_ne!(run("1", "1"), run("2", "1"));
}

#[test]
fn it_never_gives_a_worse_level_or_scores_one_without_a_route() {
    let code = "
        let score = |p| { assert(min_health(p) != ()); if p == level { 1 } else { 0 } };
        let only_the_first = |p| if p == level { 0 };
        [score, only_the_first].map(|f| evolve(level, f, #{steps: 200}) == level)";
    assert_eq!(eval(&format!("{LEVEL} {code}")), "[true, true]");
}

#[test]
fn a_score_that_cannot_be_used_is_an_error() {
    for (score, status, message) in [
        ("|p| \"high\"", 1, "a score to be a number"),
        ("|p| ()", 1, "found no level"),
        ("|p| { level = p; 1 }", 2, "cannot change `level`"),
    ] {
        let code = format!("{LEVEL} evolve(level, {score}, #{{steps: 20}})");
        Folder::new().run(&["-e", &code]).ends(status, message);
    }
}

#[test]
fn a_finding_that_cannot_be_settled_hides_no_other() {
    let code = r#"
        let room = puzzle(grid(14, 14), #{moves: "four"});
        let found = audit(scattered(room, 1, 150));
        print(found.health);
        print(to_json(found));
        print(found);
        found.par"#;
    let run = Folder::new().run(&["--seed", "1", "-e", code]);
    run.ends(1, "cannot settle `par`");
    assert!(run.out.contains(r#""par":null"#) && run.out.contains(r#""unsettled":["route""#));
    assert!(run.out.starts_with("1\n") && run.out.contains("Not settled"), "{run:?}");
}

#[test]
fn a_large_plain_grid_is_pruned() {
    let code = r#"
        let level = puzzle(random_grid(20, 20, -2..=0), #{moves: "four"});
        let plain = pruned(level);
        [min_health(plain) == min_health(level), audit(plain).idle]"#;
    assert_eq!(eval(code), "[true, []]");
}
