//! The general search, which is exact under every rule because it knows them only through
//! [`Game::step`].
//!
//! On a given health, the healthier of two knights who stand on one cell and have used up the same
//! cells is better for every way onward, unless he has fewer moves left. So one pass tells whether
//! a health is enough, and the least one is found by bisection.
//!
//! # Complexity
//! Each cell that acts once can double the states, so they are held to a budget.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::SolveError;
use crate::game::{Game, Knight, Memory};
use crate::interrupt::InterruptPoll;
use crate::{Move, Position, Puzzle, Replay, Rule};

const BUDGET: usize = 5_000_000;

/// A bit for each of the cells that act once.
#[derive(Clone, Copy)]
struct Used<'a> {
    cells: &'a [Position],
    bits: u128,
}

impl Memory for Used<'_> {
    fn use_up(&mut self, at: Position) -> bool {
        let before = self.bits;
        self.bits |= self.cells.binary_search(&at).map_or(0, |index| 1 << index);
        self.bits != before
    }
}

pub(super) fn best(
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
) -> Result<Option<Replay>, SolveError> {
    let game = Game::of(puzzle);
    let Some(mut best) = pass(game, i64::MAX, poll)? else { return Ok(None) };
    let Some(mut least) = puzzle.floor() else { return Ok(Some(best)) };
    while least < best.value() {
        let health = least.midpoint(best.value());
        match pass(game, health, poll)? {
            Some(better) => best = better,
            None => least = health + 1,
        }
    }
    Ok(Some(best))
}

/// The best route of each length at which the least health falls, shortest first.
pub(super) fn tradeoff(
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
) -> Result<Vec<Replay>, SolveError> {
    let (mut routes, mut limited) = (Vec::<Replay>::new(), puzzle.clone());
    while let Some(found) = best(&limited, poll)? {
        routes.pop_if(|longer| longer.value() == found.value());
        routes.push(Replay::of_legal(puzzle, found.route().clone()));
        let Some(shorter) = (found.route().moves().len() as u64).checked_sub(1) else { break };
        limited = limited.with([Rule::MaxMoves(Some(shorter))]).expect("any limit is valid");
    }
    routes.reverse();
    Ok(routes)
}

/// The route with the least total of those that survive on `health`.
fn pass(game: Game, health: i64, poll: &mut InterruptPoll) -> Result<Option<Replay>, SolveError> {
    let puzzle = game.puzzle;
    let cells: Vec<_> =
        puzzle.grid().positions(|_| true).filter(|&at| game.acts_once(at)).collect();
    let too_many = SolveError::TooManyPotions { potions: cells.len() };
    if cells.len() > u128::BITS as usize {
        return Err(too_many);
    }
    // Moves that cannot loop go forward in reading order, so no later knight is healthier.
    let rank = |knight: &Knight<Used>| {
        let place = (!puzzle.moves().can_loop()).then_some(knight.at);
        Reverse((knight.memory.bits, place, knight.damage.total, knight.moves))
    };
    let Ok(first) = game.begin(puzzle.start(), Used { cells: &cells, bits: 0 }) else {
        return Ok(None);
    };
    let mut queue = BinaryHeap::from([(rank(&first), 0)]);
    let mut knights = vec![(first, None)];
    let (mut fewest_moves, mut arrivals) = (HashMap::new(), Vec::new());
    while let Some((_, index)) = queue.pop() {
        let (knight, _) = knights[index];
        let moves = puzzle.max_moves().map_or(0, |_| knight.moves);
        let fewest = fewest_moves.entry((knight.at, knight.memory.bits)).or_insert(usize::MAX);
        if knight.damage.value(game.scoring) > health || moves >= *fewest {
            continue;
        }
        *fewest = moves;
        arrivals.extend((knight.at == puzzle.goal()).then_some((knight.damage.total, index)));
        for by in Move::ALL {
            let mut next = knight;
            if game.step(&mut next, by).is_ok() {
                queue.push((rank(&next), knights.len()));
                knights.push((next, Some((index, by))));
            }
        }
        if knights.len() > BUDGET {
            return Err(too_many);
        }
        poll.advance(64)?;
    }
    let Some((_, last)) = arrivals.into_iter().min() else { return Ok(None) };
    let back = std::iter::successors(knights[last].1, |&(before, _)| knights[before].1);
    let moves: Vec<Move> = back.map(|(_, by)| by).collect();
    Ok(Some(Replay::of_legal(puzzle, moves.into_iter().rev().collect())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, Distribution, Moves, Never, Problem, Random, Rules};

    fn any_puzzle(random: &mut Random) -> Option<Puzzle> {
        let (rows, cols) = (1 + random.below(4), 1 + random.below(5));
        let numbers = [&[-9, -4, -1, 0, 0, 6][..], &[0, 1], &[0, 1, 5, 9]][random.below(3)];
        let cells = numbers.repeat(3).into_iter().map(Cell::of).chain([Cell::WALL]);
        let cells = Distribution::choice(&cells.collect::<Vec<_>>()).ok()?;
        let grid = cells.grid(rows, cols, random, &Never).ok()?;
        let problem = Problem::ALL[random.below(3)];
        let mut anywhere = || Position::new(random.below(rows), random.below(cols));
        let mut rules = vec![
            Rule::Start(Some(anywhere())),
            Rule::Goal(Some(anywhere())),
            Rule::Moves(random.pick(Moves::ALL).copied()),
            Rule::Floor(problem.has_health().then_some(0)),
            Rule::MaxMoves(Some(random.below(12) as u64)),
        ];
        rules.retain(|_| random.below(2) == 0);
        Puzzle::new(grid, Rules::new(problem).with(rules)).ok()
    }

    #[test]
    fn it_agrees_with_every_fast_solver() {
        let (random, poll) = (&mut Random::new(1), &mut InterruptPoll::new(&Never));
        let front = |routes: Vec<Replay>| -> Vec<_> {
            routes.iter().map(|found| (found.route().moves().len(), found.value())).collect()
        };
        for puzzle in std::iter::repeat_with(|| any_puzzle(random)).flatten().take(5000) {
            let value = best(&puzzle, poll).unwrap().map(|found| found.value());
            assert_eq!(puzzle.answer(&Never), Ok(value.into()), "{puzzle:?}");
            if let Ok(routes) = puzzle.tradeoff(&Never) {
                assert_eq!(front(tradeoff(&puzzle, poll).unwrap()), front(routes), "{puzzle:?}");
            }
        }
    }
}
