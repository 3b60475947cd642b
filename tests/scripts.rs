//! The bundled scripts, run from an empty folder.

use crate::harness::{Folder, repository};

fn run(line: &str) -> String {
    let arguments: Vec<_> = ["--seed", "1", "run"].into_iter().chain(line.split(' ')).collect();
    let run = Folder::new().run(&arguments);
    assert_eq!(run.err, "");
    run.success()
}

#[track_caller]
fn prints(line: &str, parts: &[&str]) {
    let printed = run(line);
    assert!(
        parts.iter().all(|part| printed.contains(part)) && !printed.contains("\\n"),
        "{printed}"
    );
}

#[test]
fn every_script_is_bundled() {
    let folder = Folder::new();
    for entry in repository("scripts").read_dir().unwrap().map(Result::unwrap) {
        let bundled = folder.run(&["scripts", entry.file_name().to_str().unwrap()]).success();
        assert_eq!(bundled, std::fs::read_to_string(entry.path()).unwrap());
    }
}

#[test]
fn tour() {
    prints("tour", &["needs 7 health", "RRDD", "true, it is enough", "with 2 health: false"]);
}

#[test]
fn textbook() {
    assert_eq!(run("textbook trials=40").matches("agrees with min_health on 40").count(), 4);
}

#[test]
fn level_needs_the_health_asked_for() {
    let folder = Folder::new();
    for (seed, health) in [("1", "1"), ("2", "12"), ("3", "90")] {
        folder
            .run(&["--seed", seed, "run", "level", &format!("health={health}"), "path=level.json"])
            .success();
        assert_eq!(folder.run(&["solve", "-q", "level.json"]).success().trim(), health);
    }
}

#[test]
fn safe_walk() {
    prints("safe_walk", &["DRRURRD (7 moves)", "floor of 1: false", "floor of 0: true"]);
}

#[test]
fn sensitivity() {
    prints("sensitivity", &["[0, 1]: 8", "[2, 2]: no route", "5 of 9 cells"]);
}

#[test]
fn mistakes_are_each_defeated() {
    for problem in ["dungeon", "safe_walk", "min_path_sum", "unique_paths"] {
        let printed = run(&format!("mistakes problem={problem}"));
        let rows: Vec<_> =
            printed.lines().skip_while(|line| !line.starts_with("mistake")).skip(1).collect();
        assert!(rows.len() >= 3 && rows.iter().all(|row| row.contains("  x")), "{printed}");
    }
}

#[test]
fn forward_dp() {
    prints("forward_dp", &["DRRR needs 1 and RRDR needs 2", "DRRR needs 3 and RRDR needs 2"]);
}

#[test]
fn worksheet() {
    let folder = Folder::new();
    for (problem, key, boards) in [("dungeon", "true", 30), ("safe_walk", "false", 10)] {
        folder
            .run(&[
                "run",
                "worksheet",
                "count=10",
                "title=<b>&",
                &format!("problem={problem}"),
                &format!("key={key}"),
            ])
            .success();
        let page = folder.read("worksheet.html");
        assert!(page.matches("<svg").count() == boards && page.contains("<h1>&lt;b&gt;&amp;</h1>"));
    }
}

/// The rows of the table in a script's output that are all numbers.
fn numbers(printed: &str, columns: usize) -> Vec<Vec<f64>> {
    let rows = printed.lines().filter_map(|line| {
        line.split_whitespace().map(|word| word.parse().ok()).collect::<Option<Vec<f64>>>()
    });
    rows.filter(|row| row.len() == columns).take(12).collect()
}

#[test]
fn health_growth_lands_on_its_reference() {
    let rows = numbers(&run("health_growth"), 6);
    // Both sides are means of 1,000 grids, so their difference has √2 times the error of one.
    let is_near = |row: &Vec<f64>| (row[2] - row[5]).abs() < (row[4] - row[3]) * 1.1;
    assert!(rows.len() == 12 && rows.iter().all(is_near), "{rows:?}");
}

#[test]
fn percolation_lands_on_the_published_threshold() {
    let printed = run("percolation");
    let threshold: f64 =
        printed.split("threshold ").nth(1).unwrap().split(',').next().unwrap().parse().unwrap();
    assert!((threshold - 0.592_746).abs() < 0.002, "{printed}");
}

#[test]
fn last_passage_lands_on_its_reference() {
    let rows = numbers(&run("last_passage trials=100"), 6);
    assert!(
        rows.len() == 2 && rows.iter().all(|row| (row[1] - row[5]).abs() < 0.4 * row[2]),
        "{rows:?}"
    );
}

#[test]
fn the_campaign_teaches_one_thing_at_a_time_and_has_nothing_idle() {
    let folder = Folder::new();
    folder.run(&["--seed", "2", "run", "campaign", "levels=all.jsonl"]).success();
    let code = r#"
        let taught = ["!", "k", "s", "_", "/", "x", "%", "T"];
        for (level, n) in load_all("all.jsonl") {
            let found = audit(level);
            assert(found.idle.is_empty() && found.orders <= 3 && (n < 4 || found.pitfalls >= 2) && level.message != (), level.name);
            let has_it = |symbol| level.rules.objects.some(|object| object.symbol == symbol) && symbol !in found.skippable;
            assert(n >= 8 || has_it.call(taught[n]), level.name);
            assert(n != 3 || found.pitfalls >= 2 && !positions(level, -2).is_empty(), "the ice has a hazard");
            assert(!has_it.call("/") || has_it.call("|") && has_it.call("="), "a switch has both gates");
        }"#;
    assert_eq!(folder.eval(code), "");
    assert_eq!(folder.read("campaign.html").matches("<option>").count(), 12);
}

#[test]
fn looking_ahead_wins_where_greed_does_not() {
    let folder = Folder::with(&[("bait.json", "[[0, 1, -9], [0, -9, -9], [0, 0, 0]]")]);
    let printed =
        folder.run(&["--seed", "1", "run", "difficulty", "path=bait.json", "games=40"]).success();
    let rows = numbers(&printed, 4);
    assert!(
        (0.05..0.5).contains(&rows[0][1]) && rows[0][2..] == [0.0, 1.0] && rows[3][1..] == [1.0; 3],
        "{printed}"
    );
}

#[test]
fn phase_lands_on_its_reference() {
    let rows = numbers(&run("phase trials=400"), 6);
    assert!(
        matches!(rows[..], [ref row] if row[5] == 0.791 && (row[2] - row[5]).abs() < row[4] - row[3]),
        "{rows:?}"
    );
}

#[test]
fn fluctuations_land_on_their_reference() {
    let printed = run("fluctuations sides=16,32,64,128");
    let row = &numbers(&printed, 5)[0];
    assert!(
        row[0] == 64.0 && (row[1] - 284.19).abs() < 1.0 && (row[2] - 12.67).abs() < 0.7,
        "{printed}"
    );
    let exponent: f64 =
        printed.split("exponent ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!((0.3..0.42).contains(&exponent), "{printed}");
}

#[test]
fn heuristics_meet_the_same_grids() {
    let printed = run("heuristics sides=16 trials=1000");
    let rows: Vec<_> =
        printed.lines().skip(2).map(|line| line.split_whitespace().collect::<Vec<_>>()).collect();
    assert!(rows.len() == 6 && rows.iter().all(|row| row[3] == rows[0][2]), "{printed}");
    assert!(rows.iter().all(|row| (row[4].parse() == Ok(1.0)) == (row[1] == "exact")), "{printed}");
}

#[test]
fn the_tower_works_out_each_fight_from_attack_and_defence() {
    let printed = run("tower");
    // With no gem, a blow takes 9 of the slime's 35 life, so it strikes back three times for 8.
    let slime = printed.lines().find(|line| line.starts_with("slime")).unwrap();
    assert_eq!(slime.split_whitespace().collect::<Vec<_>>(), ["slime", "-24", "-8", "0"]);
    assert!(printed.contains("The floor needs"), "{printed}");
}
