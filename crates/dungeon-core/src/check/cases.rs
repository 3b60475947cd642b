//! The cases of a check: tiny and exhaustive, then aimed and medium-sized, then ever larger and
//! more extreme.

use super::aimed::{self, build};
use super::limits::{Limits, Rows, rows_of};
use crate::mistakes::known_cases;
use crate::puzzle::Measure;
use crate::{Answer, Never, Puzzle, Random, Rule};

/// About `count` cases, and never more. The sides grow gently, so that slow code
/// shows where it slows.
pub(super) fn cases(
    limits: &Limits,
    count: usize,
    random: &mut Random,
) -> impl Iterator<Item = Puzzle> + use<> {
    let large = evenly(large(limits, random), count / 4);
    let small_count = count - large.len();

    let known = known_cases(limits.problem).flat_map(|case| limits.cases(&rows_of(&case)));
    let tiny = tiny(limits).flat_map(|rows| limits.cases(&rows)).take(count / 3);
    let mut first: Vec<Puzzle> = known.chain(tiny).take(small_count).collect();
    first.sort_by_key(|case| case.grid().cells().len());

    first.extend(variant_cases(limits, count / 4, random));

    // Small cases come on both sides, so that slow code shows its other faults first.
    let early = drawn(limits, aimed::grid, count / 10, random);
    let late = drawn(limits, aimed::grid, small_count, random);
    let mut medium: Vec<_> = drawn(limits, aimed::medium, count.min(30_000) / 20, random).collect();
    medium.sort_by_key(|case| case.grid().cells().len());
    first.into_iter().chain(early).chain(medium).chain(late).take(small_count).chain(large)
}

/// `wanted` cases from the grids that `draw` makes. Narrow limits may allow no grid at all, so it
/// gives up after 20 times as many draws.
fn drawn(
    limits: &Limits,
    draw: fn(&Limits, &mut Random) -> Rows,
    wanted: usize,
    random: &mut Random,
) -> impl Iterator<Item = Puzzle> + use<> {
    let limits = limits.clone();
    let mut random = Random::new(random.bits());
    (0..wanted.saturating_mul(20))
        .flat_map(move |_| limits.cases(&draw(&limits, &mut random)))
        .take(wanted)
}

/// The case without a variant's rules, unless it cannot do without them.
pub(super) fn usual(case: &Puzzle) -> Option<Puzzle> {
    Puzzle::new(case.grid().clone(), case.problem()).ok()?.with([Rule::Health(case.health())]).ok()
}

/// Whether a variant's rules change the answer to this case.
pub(super) fn shows_variant(case: &Puzzle) -> bool {
    usual(case).is_some_and(|usual| usual.answer(&Never).ok().as_ref() != case.expected())
}

/// Up to `most` cases whose answer a variant's rules change, the smallest first. At most half have
/// no route, since that answer is easily guessed.
fn variant_cases(limits: &Limits, most: usize, random: &mut Random) -> Vec<Puzzle> {
    const ATTEMPTS: usize = 20_000;
    if limits.rules.is_empty() {
        return Vec::new();
    }
    let mut with_route = Vec::new();
    let mut without_route = Vec::new();
    for attempt in 0..ATTEMPTS {
        let draw = if attempt % 8 == 0 { aimed::medium } else { aimed::any_scale };
        for case in limits.cases(&draw(limits, random)).into_iter().filter(shows_variant) {
            let has_route = case.expected() != Some(&Answer::NoRoute);
            let group = if has_route { &mut with_route } else { &mut without_route };
            if group.len() < most / 2 {
                group.push(case);
            }
        }
        if with_route.len() == most / 2 {
            break;
        }
    }
    let mut found = [with_route, without_route].concat();
    found.sort_by_key(|case| case.grid().cells().len());
    found
}

/// At most `most` of the cases, evenly spaced and ending on the last.
fn evenly(cases: Vec<Puzzle>, most: usize) -> Vec<Puzzle> {
    if cases.len() <= most {
        return cases;
    }
    (1..=most).map(|pick| cases[pick * cases.len() / most - 1].clone()).collect()
}

/// Every small grid over a few values, smallest first.
fn tiny(limits: &Limits) -> impl Iterator<Item = Rows> + use<> {
    let values = limits.problem.description().leetcode.tiny_cells;
    let shapes = [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2), (3, 3)];
    shapes.into_iter().flat_map(move |(rows, cols)| {
        let digit =
            move |code: usize, place: usize| code / values.len().pow(place as u32) % values.len();
        (0..values.len().pow((rows * cols) as u32))
            .map(move |code| build(rows, cols, |row, col| values[digit(code, row * cols + col)]))
    })
}

fn large(limits: &Limits, random: &mut Random) -> Vec<Puzzle> {
    let grids = [growing(limits, random), flat(limits), extreme(limits, random)].concat();
    let mut cases: Vec<Puzzle> = grids.iter().flat_map(|rows| limits.cases(rows)).collect();
    // Ample health lets a careless search wander over the whole grid.
    let last_walks = cases.iter().rev().take(9).filter(|case| case.health().is_some());
    let ample: Vec<_> =
        last_walks.filter_map(|case| limits.walk(case, 2 * limits.side as i64)).collect();
    cases.extend(ample);
    cases.sort_by_key(|case| case.grid().cells().len());
    cases.dedup();
    cases
}

/// Square grids, up to the largest that is allowed.
fn growing(limits: &Limits, random: &mut Random) -> Vec<Rows> {
    const SIDES: [usize; 13] = [6, 8, 10, 12, 14, 17, 20, 25, 35, 50, 70, 100, 140];
    let sides = SIDES.into_iter().filter(|&side| side < limits.side).chain([limits.side]);
    let grids = |side| match limits.problem.description().measure {
        Measure::Health { gains: false } => vec![
            aimed::winding(side, side, random),
            aimed::scattered(side, side, 0.45, random),
            build(side, side, |row, col| (row + col + 3 >= 2 * side).into()),
        ],
        Measure::Routes => vec![aimed::crowded(limits, side, random)],
        _ => vec![build(side, side, |_, _| random.between(limits.cells.clone()))],
    };
    sides.flat_map(grids).collect()
}

/// Grids on which nearly every cell has the same answer, from whichever end it is worked out. A
/// memo whose mark for "not known yet" is that answer, such as 0, −1 or false, then remembers
/// nothing.
fn flat(limits: &Limits) -> Vec<Rows> {
    /// Trying every route is hopeless on it, in any language.
    const SIDE: usize = 24;
    let side = SIDE.min(limits.side);
    let mut grids = vec![build(side, side, |_, _| 0)];
    for number in [-1, -2, 1].into_iter().filter(|number| limits.cells.contains(number)) {
        // On the start or the goal, or as a fence beside either.
        for diagonal in [0, 1, (2 * side).saturating_sub(3), 2 * side - 2] {
            grids.push(build(
                side,
                side,
                |row, col| if row + col == diagonal { number } else { 0 },
            ));
        }
    }
    if limits.problem.counts_routes() {
        // This is the largest square on which the counts before a fenced goal fit in 32 bits.
        let side = side.min(18);
        grids.push(build(side, side, |row, col| (row + col + 3 == 2 * side).into()));
    }
    grids
}

/// The largest grids, with the largest numbers.
fn extreme(limits: &Limits, random: &mut Random) -> Vec<Rows> {
    let side = limits.side;
    let (low, high) = limits.cells.clone().into_inner();
    let worst = if low < 0 { low } else { high };
    let uniform = |rows, cols, cell| vec![vec![cell; cols]; rows];
    let mut grids = vec![
        uniform(1, side, worst),
        uniform(side, 1, worst),
        uniform(1, side, 0),
        uniform(side, 1, 0),
        // A fence before the goal makes a walk's longest search.
        build(side, side, |row, col| if row + col + 3 == 2 * side { high } else { 0 }),
        uniform(side, side, high),
        uniform(side, side, low),
    ];
    if low < 0 {
        grids.push(build(side, side, |row, col| if row + col < side { high } else { low }));
        grids.push(build(side, side, |_, _| random.between(low..=low / 2)));
    }
    grids
}
