//! Explanations.

use dungeon_core::{Cell, Grid, Never, Puzzle, SolveError, TraceEntry};
use proptest::prelude::*;

use crate::puzzle;
use crate::strategies::{any_world, seeded};

fn lines(entries: &[TraceEntry]) -> Vec<String> {
    entries.iter().map(|entry| format!("{}: {}", entry.stage(), entry.text())).collect()
}

#[test]
fn the_dungeon_is_explained_in_a_teachers_order() {
    let trace = puzzle("[[-2,-3,3],[-5,-10,1],[10,30,-5]]").trace(&Never).unwrap();
    assert_eq!(
        lines(&trace.entries()[..7]),
        [
            "The goal: need[2][2] = max(1, 1 − (−5)) = 6",
            "The last row: need[2][1] = max(1, 6 − 30) = 1",
            "The last row: need[2][0] = max(1, 1 − 10) = 1",
            "The last column: need[1][2] = max(1, 6 − 1) = 5",
            "The last column: need[0][2] = max(1, 5 − 3) = 2",
            "The interior: need[1][1] = max(1, min(1, 5) − (−10)) = 11",
            "The interior: need[1][0] = max(1, min(1, 11) − (−5)) = 6",
        ]
    );
    assert_eq!(trace.journey()[4].text(), "D to [2, 2]: 6 − 5 = 1, with nothing to spare");
}

#[test]
fn a_walk_is_explained_by_health_lost() {
    let trace = puzzle("grid = [[0,1],[#,0]], health = 2").trace(&Never).unwrap();
    assert_eq!(
        lines(trace.entries()),
        [
            "Health lost: 0: need[1][1] = 1 + 0 = 1, the goal",
            "Health lost: 1: need[0][1] = 1 + 1 = 2, by way of [1, 1]",
            "Health lost: 1: need[0][0] = 2 + 0 = 2, by way of [0, 1]",
        ]
    );
}

#[test]
fn a_grid_too_large_to_follow_is_refused() {
    let trace = |cols| Puzzle::from(Grid::new(1, cols, Cell::ZERO).unwrap()).trace(&Never);
    assert_eq!(trace(10_000).unwrap().entries().len(), 10_000);
    assert_eq!(trace(10_001), Err(SolveError::TraceTooLarge { cells: 10_001, limit: 10_000 }));
}

/// Evaluates the arithmetic of a trace: numbers, `+`, `−`, brackets, `min` and `max`.
fn evaluate(text: &mut &str) -> i64 {
    let eat = |text: &mut &str, prefix: &str| {
        text.strip_prefix(prefix).inspect(|rest| *text = rest).is_some()
    };
    let mut sum = 0;
    let mut sign = 1;
    loop {
        let negative = if eat(text, "−") { -1 } else { 1 };
        let digits = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
        let term = if digits > 0 {
            let number = text[..digits].parse().unwrap();
            *text = &text[digits..];
            number
        } else {
            let (name, rest) = text.split_once('(').unwrap();
            *text = rest;
            let first = evaluate(text);
            let second = if eat(text, ", ") { evaluate(text) } else { first };
            assert!(eat(text, ")"));
            if name == "max" { first.max(second) } else { first.min(second) }
        };
        sum += sign * negative * term;
        sign = match () {
            () if eat(text, " + ") => 1,
            () if eat(text, " − ") => -1,
            () => return sum,
        };
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_arithmetic_is_true_and_uses_only_cells_already_settled(world in any_world()) {
        let trace = world.puzzle().trace(&Never)?;
        let mut settled = Vec::new();
        for entry in trace.entries() {
            let table = trace.solution().table(&Never)?.unwrap();
            prop_assert_eq!(entry.value().cloned(), table.get(entry.position()));
            for mut side in entry.text().split(" = ").skip(1) {
                let value = entry.value().unwrap().number();
                prop_assert_eq!(Some(evaluate(&mut side)), value, "{}", entry.text());
            }
            prop_assert!(entry.sources().iter().all(|source| settled.contains(source)));
            prop_assert!(!settled.contains(&entry.position()));
            settled.push(entry.position());
        }
    }
}
