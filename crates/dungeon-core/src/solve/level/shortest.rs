//! The fewest moves that win on a given health. Every move counts here, so no loot is free.

use rustc_hash::FxHashMap;

use crate::game::{Knight, State, Used};
use crate::interrupt::InterruptPoll;
use crate::solve::SolveError;
use crate::{Interrupt, Move, Position, Route};

/// This holds the memory to about 200 megabytes.
const MOST_STATES: usize = 1_500_000;

/// The moves that may still be tried, in a task of many searches.
pub(crate) struct Budget<'a> {
    left: usize,
    poll: InterruptPoll<'a>,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(moves: usize, interrupt: &'a dyn Interrupt) -> Self {
        Self { left: moves, poll: InterruptPoll::new(interrupt) }
    }

    /// Fails once the moves are spent, or if too many `states` are held at once.
    #[inline]
    pub(crate) fn spend(&mut self, moves: usize, states: usize) -> Result<(), SolveError> {
        self.left = self
            .left
            .checked_sub(moves)
            .filter(|_| states <= MOST_STATES)
            .ok_or(SolveError::TooManyToTry)?;
        Ok(self.poll.advance(16 * moves)?)
    }
}

struct Visit {
    /// With all his moves for the time.
    state: State,
    health: i64,
    /// The visit before, and the move from it.
    last: Option<(u32, Move)>,
}

/// A shortest route for one of these knights, with his cell, unless he would make more than `most` moves in all.
pub(crate) fn shortest(
    knights: &[Knight<Used>],
    health: i64,
    most: usize,
    budget: &mut Budget,
) -> Result<Option<(Position, Route)>, SolveError> {
    let Some(ledger) = knights.first().map(|knight| knight.memory.ledger) else { return Ok(None) };
    let (game, mut visits, mut best) = (ledger.game, Vec::new(), FxHashMap::default());
    // He who comes to a state later must be healthier to be of use. Gives whether he has won.
    let mut reach = |visits: &mut Vec<Visit>, knight: &Knight<Used>, before: i64, last| {
        let (state, health) = (knight.state(), knight.damage.after(before, game.scoring));
        if !knight.damage.spares(before, game.scoring) {
            return false;
        }
        let best = best.entry(state).or_insert(i64::MIN);
        if health > *best {
            *best = health;
            visits.push(Visit {
                state: State { time: knight.moves as u32, ..state },
                health,
                last,
            });
        }
        game.puzzle.is_goal(knight.at)
    };
    let (mut has_won, mut place) =
        (knights.iter().any(|knight| reach(&mut visits, knight, health, None)), 0);
    while !has_won {
        let Some(&Visit { state, health, .. }) =
            visits.get(place).filter(|visit| (visit.state.time as usize) < most)
        else {
            return Ok(None);
        };
        let before = ledger.knight(state);
        has_won = game.exits(before.at).any(|(by, _)| {
            let mut knight = before;
            game.step(&mut knight, by).is_ok()
                && reach(&mut visits, &knight, health, Some((place as u32, by)))
        });
        place += 1;
        budget.spend(4, visits.len())?;
    }
    let back = Vec::from_iter(std::iter::successors(visits.last(), |visit| {
        Some(&visits[visit.last?.0 as usize])
    }));
    let route = back.iter().rev().filter_map(|visit| Some(visit.last?.1)).collect();
    Ok(back.last().map(|first| (ledger.knight(first.state).at, route)))
}
