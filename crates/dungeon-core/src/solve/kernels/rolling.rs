//! Any moves that cannot loop, between any starts and goals, one line of the grid at a time.
//!
//! A *line* is a row or a column, whichever the [`Sweep`] runs along. Every move leads to the next
//! line or further along the same one. So the lines are filled from the last to the first, and only
//! the next line has to be kept. Unless a move runs along the line, its cells do not depend on each
//! other, and the compiler vectorises the loop.
//!
//! # Complexity
//! Time in proportion to the cells, and memory for three lines.

use fearless_simd::{Level, dispatch};

use super::step::{FAR, MOST, Step};
use crate::interrupt::InterruptPoll;
use crate::moves::Sweep;
use crate::solve::SolveError;
use crate::{Puzzle, memory};

/// Whether the values fit 32 bits.
pub(in crate::solve) fn suits(puzzle: &Puzzle) -> bool {
    // With a move along the lines and one that goes back, a route can cover half of the grid.
    let grid = puzzle.grid();
    let moves = puzzle.moves();
    let may_wind = moves.sweeps().all(|sweep| {
        [(0, 1), (1, -1)].iter().all(|&way| moves.iter().any(|by| sweep.rank(by.offset()) == way))
    });
    let longest = if may_wind { grid.cells().len() } else { 3 * (grid.rows() + grid.cols()) };
    Step::greatest_change(puzzle, longest) < MOST.into()
}

/// The least health, or the least total.
pub(in crate::solve) fn value(
    level: Level,
    puzzle: &Puzzle,
    sweep: Sweep,
    poll: &mut InterruptPoll,
) -> Result<Option<i64>, SolveError> {
    dispatch!(level, _ => roll(puzzle, sweep, poll))
}

#[inline(always)]
fn roll(
    puzzle: &Puzzle,
    sweep: Sweep,
    poll: &mut InterruptPoll,
) -> Result<Option<i64>, SolveError> {
    let grid = puzzle.grid();
    let step = Step::of(puzzle);
    let all: &[i32] = bytemuck::cast_slice(grid.cells());
    let size = (grid.rows(), grid.cols());
    let (lines, length) = if sweep.is_by_columns { (size.1, size.0) } else { size };
    let index = |line, place| grid.index_of(sweep.cell((line, place), size));
    let [mut starts, mut goals] = [puzzle.starts(), puzzle.goals()].map(|ends| {
        let mut ends: Vec<_> = ends.into_iter().map(|at| sweep.place(at, size)).collect();
        ends.sort_unstable();
        ends
    });
    let moves: Vec<_> = puzzle.moves().iter().map(|by| sweep.rank(by.offset())).collect();
    let runs_along = moves.contains(&(0, 1));
    // For each of the three moves into the next line, the offset at which to read that line's
    // values. The buffer has a far value at each end of the line, and then a whole line of them,
    // which a move that is not allowed reads.
    let across = [-1, 0, 1]
        .map(|shift| if moves.contains(&(1, shift)) { (shift + 1) as usize } else { length + 1 });
    let mut next = memory::filled(2 * length + 1, FAR)?;
    let mut now = memory::filled(2 * length + 1, FAR)?;
    let mut copied = Vec::new();
    let mut least = FAR;

    for line in (0..lines).rev() {
        let first = index(line, 0);
        let last = index(line, length - 1);
        let cells = if last == first + length - 1 {
            &all[first..=last]
        } else {
            copied.clear();
            copied.extend((0..length).map(|place| all[index(line, place)]));
            &copied
        };
        let [a, b, c] = across.map(|from| &next[from..][..length]);
        let cells = &cells[..length];
        let values = &mut now[1..][..length];
        let mut end = length;
        let mut onward = FAR;
        // A route ends on a goal, so the line is filled in runs, from one goal back to the next.
        loop {
            let goal = goals.pop_if(|goal| goal.0 == line).map(|(_, place)| place);
            let run = goal.map_or(0, |goal| goal + 1)..end;
            let after = a[run.clone()]
                .iter()
                .zip(&b[run.clone()])
                .zip(&c[run.clone()])
                .map(|((&a, &b), &c)| a.min(b).min(c));
            let run = values[run.clone()].iter_mut().zip(after).zip(&cells[run]);
            if runs_along {
                for ((value, after), &cell) in run.rev() {
                    onward = step.before(after.min(onward), cell);
                    *value = onward;
                }
            } else {
                for ((value, after), &cell) in run {
                    *value = step.before(after, cell);
                }
            }
            let Some(goal) = goal else { break };
            end = goal;
            onward = step.before(0, cells[goal]);
            values[goal] = onward;
        }
        while let Some((_, place)) = starts.pop_if(|start| start.0 == line) {
            least = least.min(values[place]);
        }
        std::mem::swap(&mut now, &mut next);
        poll.advance(length)?;
    }
    Ok(step.answer(puzzle, least.into()).filter(|_| least < FAR))
}
