//! What follows a timeout. Each further one costs the whole wait, so only its size is shrunk.

use super::aimed::build;
use super::limits::{Limits, rows_of};
use super::{Failure, Reply, Slowness, Start};
use crate::puzzle::Measure;
use crate::{Grid, Puzzle, Random};

/// The most timeouts that are waited for while a case is made smaller.
const MOST_WAITS: usize = 3;

/// Even trying every route is quick on so few cells.
const FEW_CELLS: usize = 24;
/// No program that tries every route gets past this side.
const MODERATE_SIDE: usize = 30;

/// Whether a case that is quick on a fresh start times out once more after those that came `before`
/// it.
pub(super) fn comes_again<E>(
    case: &Puzzle,
    before: impl Iterator<Item = Puzzle>,
    candidate: &mut impl FnMut(&Puzzle, Start) -> Result<Reply, E>,
) -> Result<bool, E> {
    for (index, case) in before.chain([case.clone()]).enumerate() {
        if candidate(&case, if index == 0 { Start::Fresh } else { Start::Running })?
            == Reply::TimedOut
        {
            return Ok(true);
        }
    }
    Ok(false)
}

pub(super) fn investigate<E>(
    failure: &mut Failure,
    limits: &Limits,
    random: &mut Random,
    candidate: &mut impl FnMut(&Puzzle, Start) -> Result<Reply, E>,
) -> Result<(), E> {
    let side = |case: &Puzzle| case.grid().rows().max(case.grid().cols());
    let mut quick = 0;
    let mut waits = 0;
    while waits < MOST_WAITS && side(&failure.case) - quick > 1 + quick / 8 {
        let middle = quick.midpoint(side(&failure.case));
        match without_middle(&failure.case, middle, limits) {
            Some(case) if candidate(&case, Start::Running)? == Reply::TimedOut => {
                failure.case = case;
                waits += 1;
            }
            _ => quick = middle,
        }
    }
    failure.slowness = Some(if failure.case.grid().cells().len() <= FEW_CELLS {
        Slowness::Endless
    } else if side(&failure.case) > MODERATE_SIDE {
        Slowness::Polynomial
    } else {
        match varied(limits, random).map(|case| candidate(&case, Start::Running)).transpose()? {
            Some(Reply::Gave(_)) if is_flat(&failure.case) => Slowness::OnFlatGrids,
            _ => Slowness::Exponential,
        }
    });
    Ok(())
}

/// The case with its middle rows and columns cut out to leave `side` of each, and with the same
/// answer if possible.
fn without_middle(case: &Puzzle, side: usize, limits: &Limits) -> Option<Puzzle> {
    let rows = rows_of(case);
    let source = |index: usize, length: usize| {
        if 2 * index < side.min(length) { index } else { index + length.saturating_sub(side) }
    };
    let height = rows.len();
    let width = rows[0].len();
    let cut = build(side.min(height), side.min(width), |row, col| {
        rows[source(row, height)][source(col, width)]
    });
    limits.cases(&cut).into_iter().min_by_key(|other| other.expected() != case.expected())
}

fn is_flat(case: &Puzzle) -> bool {
    let numbers = case.grid().numbers();
    let alike = |number| numbers.clone().filter(|&other| other == number).count();
    2 * numbers.clone().take(MODERATE_SIDE).map(alike).max().unwrap_or(0)
        > case.grid().cells().len()
}

/// A grid on which the cells have different answers, to see whether the candidate finishes there. A
/// Safe Walk has no such grid.
fn varied(limits: &Limits, random: &mut Random) -> Option<Puzzle> {
    let (low, high) = limits.cells.clone().into_inner();
    let numbers = match limits.problem.description().measure {
        Measure::Health { gains: false } => return None,
        Measure::Health { gains: true } => low..=low / 2,
        Measure::Total => high / 2..=high,
        Measure::Routes => 0..=0,
    };
    let side = Some(MODERATE_SIDE).filter(|&side| side <= limits.side)?;
    let grid =
        Grid::from_numbers(build(side, side, |_, _| random.between(numbers.clone()))).ok()?;
    Puzzle::new(grid, limits.problem).ok()
}
