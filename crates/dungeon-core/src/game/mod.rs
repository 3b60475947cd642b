//! The one model of the game: what a move does.
//!
//! Replays and the general search know the rules only through [`Game::step`].

mod replay;
mod scoring;

pub use replay::{Replay, Step};
pub(crate) use scoring::{Damage, Scoring};

use crate::{Move, Position, Puzzle};

/// The cells that act once and have done so.
pub(crate) trait Memory {
    /// Notes an entry into such a cell, and tells whether it is the first.
    fn use_up(&mut self, at: Position) -> bool;
}

/// All that a route so far means for the rest of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Knight<M> {
    pub(crate) at: Position,
    pub(crate) moves: usize,
    pub(crate) damage: Damage,
    pub(crate) memory: M,
}

/// Why a move is not allowed. One that kills is allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    PastGoal,
    TooLong,
    NotAmongMoves,
    OffGrid,
    Wall,
}

#[derive(Clone, Copy)]
pub(crate) struct Game<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) scoring: Scoring,
}

impl<'a> Game<'a> {
    pub(crate) fn of(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, scoring: Scoring::of(puzzle) }
    }

    /// The knight once he has entered the start.
    pub(crate) fn begin<M: Memory>(self, start: Position, memory: M) -> Result<Knight<M>, Refusal> {
        let mut knight = Knight { at: start, moves: 0, damage: Damage::default(), memory };
        self.enter(&mut knight, start).map(|()| knight)
    }

    /// Makes one move. After a refusal the knight is of no further use.
    #[inline]
    pub(crate) fn step<M: Memory>(self, knight: &mut Knight<M>, by: Move) -> Result<(), Refusal> {
        knight.moves += 1;
        if knight.at == self.puzzle.goal() {
            Err(Refusal::PastGoal)
        } else if !self.puzzle.allows_length(knight.moves) {
            Err(Refusal::TooLong)
        } else if !self.puzzle.moves().contains(by) {
            Err(Refusal::NotAmongMoves)
        } else {
            self.enter(knight, knight.at.moved(by))
        }
    }

    #[inline]
    fn enter<M: Memory>(self, knight: &mut Knight<M>, at: Position) -> Result<(), Refusal> {
        let cell = self.puzzle.grid().get(at).ok_or(Refusal::OffGrid)?;
        let cost =
            self.scoring.cost(cell).filter(|_| !self.puzzle.blocks(cell)).ok_or(Refusal::Wall)?;
        let is_empty_potion = self.acts_once(at) && !knight.memory.use_up(at);
        knight.damage.add(if is_empty_potion { 0 } else { cost });
        knight.at = at;
        Ok(())
    }

    /// Whether a second entry into a cell can differ from the first.
    #[inline]
    pub(crate) fn acts_once(self, at: Position) -> bool {
        self.puzzle.moves().can_loop()
            && self.scoring.cost(self.puzzle.grid()[at]).is_some_and(|cost| cost < 0)
    }
}
