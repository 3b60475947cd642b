//! Making a failing case small, and its numbers plain. The result need not be the smallest.

use super::limits::{Limits, Rows, rows_of, transposed};
use crate::Puzzle;

/// What one shrinking may try.
const MOST_CELLS: usize = 4_000_000;

pub(super) fn size(case: &Puzzle) -> (usize, i64) {
    (case.grid().cells().len(), rows_of(case).iter().flatten().map(|cell| cell.abs()).sum())
}

/// Greedily replaces `best` with any smaller case that `still_fails`. That function returns `None`
/// to give up.
pub(super) fn shrink<E>(
    mut best: Puzzle,
    most_cases: usize,
    limits: &Limits,
    mut still_fails: impl FnMut(&Puzzle) -> Result<Option<bool>, E>,
) -> Result<Puzzle, E> {
    let mut tried = 0;
    let mut cells = 0;
    'smaller: loop {
        let rows = rows_of(&best);
        let turned = transposed(&rows);
        let narrower = shorter(&turned).map(|rows| transposed(&rows));
        for candidate in shorter(&rows).chain(narrower).chain(smaller_numbers(&rows)) {
            let mut cases = limits.cases(&candidate);
            cells += candidate.len() * candidate[0].len();
            // A fault may hang on the health itself, rather than on its being just enough.
            let with_health = |health| limits.walk(cases.first()?, health);
            let same_health = best.health().and_then(with_health);
            cases.extend(same_health.filter(|case| !cases.contains(case)));
            for case in cases {
                tried += 1;
                match still_fails(&case)? {
                    Some(true) => {
                        best = case;
                        continue 'smaller;
                    }
                    Some(false) if tried < most_cases && cells < MOST_CELLS => {}
                    _ => return Ok(best),
                }
            }
        }
        return Ok(best);
    }
}

/// Grids with fewer rows: first with runs of rows dropped, the longest first, and then with
/// neighbouring rows merged.
fn shorter(rows: &Rows) -> impl Iterator<Item = Rows> {
    let halves = std::iter::successors(Some(rows.len() / 2), |length| Some(length / 2));
    let runs = halves.take_while(|&length| length > 0).flat_map(move |length| {
        (0..rows.len()).step_by(length).map(move |at| at..rows.len().min(at + length))
    });
    let dropped = runs.map(move |run| [&rows[..run.start], &rows[run.end..]].concat());

    let ways: [fn(i64, i64) -> i64; 3] = [|a, b| a + b, i64::min, i64::max];
    let merged = (1..rows.len()).flat_map(move |at| {
        ways.map(|merge| {
            let row = rows[at - 1].iter().zip(&rows[at]).map(|(&a, &b)| merge(a, b)).collect();
            [&rows[..at - 1], &[row], &rows[at + 1..]].concat()
        })
    });
    dropped.chain(merged)
}

/// Grids with smaller numbers: first with all of them nearer 0, and then with one at a time.
fn smaller_numbers(rows: &Rows) -> impl Iterator<Item = Rows> {
    let ways: [fn(i64) -> i64; 5] =
        [|_| 0, |n| n / 10, |n| n / 2, |n| n - n / 8, |n| n - n.signum()];
    let all = ways.into_iter().map(move |plain| {
        rows.iter().map(|row| row.iter().map(|&cell| plain(cell)).collect()).collect::<Rows>()
    });
    let cols = rows[0].len();
    let one = ways.into_iter().flat_map(move |plain| {
        let places = (0..rows.len() * cols).map(move |index| (index / cols, index % cols));
        places.filter_map(move |(row, col)| with_cell(rows, (row, col), plain(rows[row][col])))
    });
    all.filter(move |changed| changed != rows).chain(one)
}

/// A copy with another cell, unless that changes nothing.
fn with_cell(rows: &Rows, (row, col): (usize, usize), cell: i64) -> Option<Rows> {
    let mut changed = (rows[row][col] != cell).then(|| rows.clone())?;
    changed[row][col] = cell;
    Some(changed)
}
