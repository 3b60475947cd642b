//! The cases of a check: tiny and exhaustive, then aimed, then ever larger and more extreme.

use super::aimed::{self, build};
use super::limits::{Limits, Rows, rows_of};
use crate::mistakes::known_cases;
use crate::{Problem, Puzzle, Random};

/// About `count` cases, and never more. The sides grow gently, so that slow code shows where it slows.
pub(super) fn cases(
    limits: &Limits,
    count: usize,
    random: &mut Random,
) -> impl Iterator<Item = Puzzle> + use<> {
    let mut large = large(limits, random);
    if large.len() > count / 4 {
        // An even choice of them, which ends on the last.
        large = (1..=count / 4)
            .map(|pick| large[pick * large.len() / (count / 4) - 1].clone())
            .collect();
    }
    let mut first: Vec<Puzzle> =
        known_cases(limits.problem).flat_map(|case| limits.cases(&rows_of(&case))).collect();
    first.extend(tiny(limits).flat_map(|rows| limits.cases(&rows)).take(count / 3));
    first.truncate(count - large.len());
    first.sort_by_key(|case| case.grid().cells().len());

    let (limits, mut random, wanted) =
        (limits.clone(), Random::new(random.bits()), count - large.len());
    let aimed = (0..wanted.saturating_mul(20))
        .flat_map(move |_| limits.cases(&aimed::grid(&limits, &mut random)));
    first.into_iter().chain(aimed).take(wanted).chain(large)
}

/// Every small grid over a few values, smallest first.
fn tiny(limits: &Limits) -> impl Iterator<Item = Rows> + use<> {
    let values: &[i64] = match limits.problem {
        Problem::Dungeon => &[0, -1, 1, -2],
        Problem::MinPathSum => &[0, 1, 3],
        _ => &[0, 1],
    };
    let shapes = [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2), (3, 3)];
    shapes.into_iter().flat_map(move |(rows, cols)| {
        let digit =
            move |code: usize, place: usize| code / values.len().pow(place as u32) % values.len();
        (0..values.len().pow((rows * cols) as u32))
            .map(move |code| build(rows, cols, |row, col| values[digit(code, row * cols + col)]))
    })
}

fn large(limits: &Limits, random: &mut Random) -> Vec<Puzzle> {
    let (side, (low, high)) = (limits.side, limits.cells.clone().into_inner());
    let sides = [6, 8, 10, 12, 14, 17, 20, 25, 35, 50, 70, 100, 140]
        .into_iter()
        .filter(|&smaller| smaller < side)
        .chain([side]);
    let mut grids: Vec<Rows> = Vec::new();
    for side in sides {
        match limits.problem {
            Problem::SafeWalk => grids.extend([
                aimed::winding(side, side, random),
                aimed::scattered(side, side, 0.45, random),
                build(side, side, |row, col| (row + col + 3 >= 2 * side).into()),
            ]),
            Problem::UniquePaths => grids.push(aimed::crowded(limits, side, random)),
            _ => grids.push(build(side, side, |_, _| random.between(low..=high))),
        }
    }
    grids.extend(
        [(1, side), (side, 1)]
            .map(|(rows, cols)| build(rows, cols, |_, _| if low < 0 { low } else { high })),
    );
    grids.extend([(1, side), (side, 1)].map(|(rows, cols)| build(rows, cols, |_, _| 0)));
    // A wall before the goal: dead ends that overflow in a count, and the longest search in a walk.
    let fenced = build(side, side, |row, col| if row + col + 3 == 2 * side { high } else { 0 });
    grids.extend([fenced, build(side, side, |_, _| high), build(side, side, |_, _| low)]);
    if low < 0 {
        grids.push(build(side, side, |row, col| if row + col < side { high } else { low }));
        grids.push(build(side, side, |_, _| random.between(low..=low / 2)));
    }
    let mut cases: Vec<Puzzle> = grids.iter().flat_map(|rows| limits.cases(rows)).collect();
    let ample: Vec<_> = cases
        .iter()
        .rev()
        .take(9)
        .filter_map(|case| case.health().and(limits.walk(case, 2 * side as i64)))
        .collect();
    cases.extend(ample);
    cases.sort_by_key(|case| case.grid().cells().len());
    cases.dedup();
    cases
}
