//! The catalogue of mistakes, and checking against a closure.

use std::convert::Infallible;

use dungeon_core::{Check, Mistake, Never, Problem, Puzzle, Reply, Report, Rule, Slowness, Start};

fn check(
    problem: Problem,
    seed: u64,
    mut candidate: impl FnMut(&Puzzle) -> serde_json::Value,
) -> Report {
    Check::new(problem)
        .run(seed, |case, _| Ok::<_, Infallible>(Reply::Gave(candidate(case))))
        .unwrap()
}

fn right(case: &Puzzle) -> serde_json::Value {
    case.textbook_answer(&Never).unwrap().to_json()
}

fn cells(report: &Report) -> usize {
    report.failure().expect("a failure").counterexample().grid().cells().len()
}

#[test]
fn each_mistake_is_wrong_on_its_counterexample_and_on_the_suite() {
    for mistake in Mistake::all() {
        let is_wrong = |case: &Puzzle| mistake.answer(case).unwrap().to_json() != right(case);
        let suite = mistake.problem().test_suite();
        assert!(
            is_wrong(&mistake.counterexample()) && suite.iter().any(is_wrong) && suite.len() <= 12,
            "{}",
            mistake.name()
        );
    }
}

#[test]
fn a_mistaken_walk_without_a_health_gives_the_least_that_it_accepts() {
    for (name, least) in [
        ("right_down_only", Some(2)),
        ("visits_once", Some(3)),
        ("free_start", Some(1)),
        ("unsafe_as_wall", None),
    ] {
        let mistake: Mistake = name.parse().unwrap();
        assert_eq!(
            mistake.answer(&mistake.counterexample().with([Rule::Health(None)]).unwrap()),
            Ok(least.into())
        );
    }
}

#[test]
fn each_mistake_is_caught_shrunk_and_named() {
    for (seed, mistake) in (0..).zip(Mistake::all()) {
        let report = check(mistake.problem(), seed, |case| mistake.answer(case).unwrap().to_json());
        assert!(cells(&report) <= 10, "{report:?}");
        assert_eq!(report.failure().unwrap().mistake(), Some(mistake));
    }
}

#[test]
fn every_case_is_one_that_leetcode_could_set() {
    for (problem, side, numbers) in [
        (Problem::Dungeon, 200, -1000..=1000),
        (Problem::SafeWalk, 50, 0..=1),
        (Problem::MinPathSum, 200, 0..=200),
        (Problem::UniquePaths, 100, 0..=1),
    ] {
        let report = check(problem, 1, |case| {
            let grid = case.grid();
            assert!(grid.cells().iter().all(|cell| numbers.contains(&cell.number().unwrap())));
            let span = (grid.rows() + grid.cols()) as i64;
            assert!(case.health().is_none_or(|health| span > 2 && (1..=span).contains(&health)));
            assert!(problem == Problem::SafeWalk || right(case).as_i64().unwrap() <= 2_000_000_000);
            right(case)
        });
        assert_eq!(
            (report.failure(), report.cases(), report.largest_passed()),
            (None, 3000, Some((side, side)))
        );
    }
}

/// A forward search that keeps two arrivals a cell: the least need, and the best by `rank`.
fn keeps_two(case: &Puzzle, rank: fn(i64, i64) -> i64) -> i64 {
    let mut kept = vec![Vec::new(); case.grid().cols() + 1];
    kept[1].push((1, 0));
    for row in case.grid().iter_rows() {
        for (col, cell) in row.iter().map(|cell| i64::from(cell.number().unwrap())).enumerate() {
            let all = kept[col]
                .iter()
                .chain(&kept[col + 1])
                .map(|&(need, sum): &(i64, i64)| (need.max(1 - sum - cell), sum + cell));
            let two = [
                all.clone().min_by_key(|&(need, sum)| (need, -sum)),
                all.max_by_key(|&(need, sum)| (rank(need, sum), -need)),
            ];
            kept[col + 1] = two.into_iter().flatten().collect();
        }
    }
    kept[case.grid().cols()][0].0
}

#[test]
fn a_subtle_forward_search_is_caught_by_the_aimed_cases_and_not_named() {
    for (seed, rank) in (0..6).zip([|_, sum| sum, |need, sum| need + sum].into_iter().cycle()) {
        // It is let off the written counterexample, so that the generated cases must do the work.
        let is_written =
            |case: &Puzzle| case.grid().json().to_string() == "[[0,0,0,0],[-2,-1,0,0],[2,2,0,-2]]";
        let report = check(Problem::Dungeon, seed, |case| {
            if is_written(case) { right(case) } else { keeps_two(case, rank).into() }
        });
        assert!(
            cells(&report) <= 20 && report.failure().unwrap().mistake().is_none(),
            "{report:?}"
        );
    }
}

#[test]
fn a_fault_that_only_large_cases_show_is_still_shrunk() {
    let capped = |most: i64| {
        check(Problem::Dungeon, 1, |case| right(case).as_i64().unwrap().min(most).into())
    };
    assert_eq!(cells(&capped(2000)), 2);
    assert_eq!(cells(&capped(32_767)), 33);
}

#[test]
fn a_failure_that_needs_earlier_cases_is_told_apart() {
    let mut calls = 0;
    let tiring = |case: &Puzzle, start| {
        calls = if start == Start::Fresh { 1 } else { calls + 1 };
        Ok::<_, Infallible>(Reply::Gave(if calls > 5 { 0.into() } else { right(case) }))
    };
    let report = Check::new(Problem::Dungeon).run(1, tiring).unwrap();
    let failure = report.failure().unwrap();
    assert_eq!((report.cases(), failure.is_repeatable(), failure.earlier().len()), (6, false, 5));
}

#[test]
fn a_timeout_is_shrunk_within_a_few_waits_and_its_kind_is_told() {
    let side = |case: &Puzzle| case.grid().rows().min(case.grid().cols());
    let zeros = |case: &Puzzle| case.grid().numbers().filter(|&number| number == 0).count();
    let kinds = [
        (&(|case: &Puzzle| side(case) >= 2) as &dyn Fn(&Puzzle) -> bool, Slowness::Endless, 2),
        (&|case| side(case) >= 11, Slowness::Exponential, 12),
        (&|case| side(case) >= 11 && zeros(case) > 100, Slowness::OnFlatGrids, 12),
        (&|case| side(case) >= 150, Slowness::Polynomial, 175),
    ];
    for (is_slow, slowness, most_side) in kinds {
        let mut waits = 0;
        let report = Check::new(Problem::Dungeon).run(1, |case, _| {
            waits += usize::from(is_slow(case));
            Ok::<_, Infallible>(if is_slow(case) {
                Reply::TimedOut
            } else {
                Reply::Gave(right(case))
            })
        });
        let failure = report.unwrap().failure().unwrap().clone();
        assert!(
            failure.slowness() == Some(slowness)
                && side(failure.counterexample()) <= most_side
                && waits <= 6,
            "{waits} {failure:?}"
        );
    }
}

#[test]
fn the_count_and_the_size_can_be_limited() {
    for (cases, side) in [(1, 1), (7, 2), (100, 3), (500, 30)] {
        for &problem in Problem::ALL {
            let report = Check::new(problem).cases(cases).max_side(side).run(1, |case, _| {
                assert!(case.grid().rows().max(case.grid().cols()) <= side);
                Ok::<_, Infallible>(Reply::Gave(right(case)))
            });
            assert_eq!(
                report.unwrap().cases(),
                if (problem, side) == (Problem::SafeWalk, 1) { 0 } else { cases }
            );
        }
    }
}

#[test]
fn losses_that_are_sorted_as_text_are_caught_on_every_seed() {
    let walk = |case: &Puzzle, _| {
        let mut seen = std::collections::HashSet::new();
        let start = case.start();
        let toll = |at| i64::from(case.grid()[at].number().unwrap());
        let mut queue =
            std::collections::BTreeSet::from([(format!("{},", toll(start)), toll(start), start)]);
        while let Some((_, loss, at)) = queue.pop_first() {
            if at == case.goal() {
                return Ok::<_, ()>(Reply::Gave((Some(loss) < case.health()).into()));
            } else if seen.insert(at) {
                let onward = case.neighbors(at).unwrap().into_iter();
                queue.extend(
                    onward.map(|next| (format!("{},", loss + toll(next)), loss + toll(next), next)),
                );
            }
        }
        Err(())
    };
    for seed in 0..10 {
        let report = Check::new(Problem::SafeWalk).run(seed, walk).unwrap();
        assert!(
            report.failure().is_some() && report.cases() <= 1500,
            "seed {seed}: {} cases",
            report.cases()
        );
    }
}

#[test]
fn a_timeout_that_does_not_come_again_is_no_failure() {
    let mut calls = 0;
    let once_slow = |case: &Puzzle, _| {
        calls += 1;
        Ok::<_, ()>(if calls == 7 {
            Reply::TimedOut
        } else {
            Reply::Gave(case.expected().unwrap().to_json())
        })
    };
    let report = Check::new(Problem::Dungeon).cases(40).max_side(4).run(1, once_slow).unwrap();
    assert_eq!((report.failure(), report.passes()), (None, 40));
}
