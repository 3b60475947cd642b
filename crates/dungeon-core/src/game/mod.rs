//! The one model of the game: what a move does.
//!
//! Replays and the solvers for levels know the rules only through [`Game::step`], or through its
//! halves, [`Game::leave`] and [`Game::land`].

mod memory;
mod replay;
mod scoring;

pub(crate) use memory::{Forgetful, Ledger, Memory, Used};
pub use replay::{Replay, Step};
pub(crate) use scoring::{Damage, Scoring};

use self::memory::Diary;
use crate::{Items, Move, Position, Puzzle};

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
    NotAnExit,
    OffGrid,
    Wall,
    Locked(Position),
}

#[derive(Clone, Copy)]
pub(crate) struct Game<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) scoring: Scoring,
    can_loop: bool,
}

impl<'a> Game<'a> {
    pub(crate) fn of(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, scoring: Scoring::of(puzzle), can_loop: puzzle.can_loop() }
    }

    /// The knight once he has landed on a cell, with nothing before it.
    #[inline]
    pub(crate) fn begin<M: Memory>(self, start: Position, memory: M) -> Result<Knight<M>, Refusal> {
        let mut knight = Knight { at: start, moves: 0, damage: Damage::default(), memory };
        self.land(&mut knight, start).map(|()| knight)
    }

    /// Makes one move. After a refusal the knight is of no further use.
    #[inline(always)]
    pub(crate) fn step<M: Memory>(self, knight: &mut Knight<M>, by: Move) -> Result<(), Refusal> {
        knight.moves += 1;
        if !self.puzzle.allows_length(knight.moves) && !self.puzzle.is_goal(knight.at) {
            return Err(Refusal::TooLong);
        }
        let target = self.leave(knight.at, by)?;
        knight.damage.add(self.puzzle.move_cost());
        self.land(knight, target)
    }

    /// The cell to which a move leads, whoever makes it.
    #[inline(always)]
    pub(crate) fn leave(self, from: Position, by: Move) -> Result<Position, Refusal> {
        if self.puzzle.is_goal(from) { Err(Refusal::PastGoal) } else { self.target(from, by) }
    }

    /// The same as if no goal ended the route.
    #[inline(always)]
    pub(crate) fn target(self, from: Position, by: Move) -> Result<Position, Refusal> {
        let (puzzle, target) = (self.puzzle, from.moved(by));
        if !puzzle.move_set().contains(by) {
            Err(Refusal::NotAmongMoves)
        } else if puzzle
            .object_at(from)
            .and_then(|object| object.exits)
            .is_some_and(|exits| !exits.contains(by))
        {
            Err(Refusal::NotAnExit)
        } else if puzzle.blocks(puzzle.grid().get(target).ok_or(Refusal::OffGrid)?) {
            Err(Refusal::Wall)
        } else {
            Ok(target)
        }
    }

    /// Each move that can leave a cell, with its target.
    #[inline]
    pub(crate) fn exits(self, from: Position) -> impl Iterator<Item = (Move, Position)> {
        self.puzzle.move_set().iter().filter_map(move |by| Some((by, self.leave(from, by).ok()?)))
    }

    /// Enters a cell, and then the one to which it teleports.
    #[inline(always)]
    pub(crate) fn land<M: Memory>(
        self,
        knight: &mut Knight<M>,
        at: Position,
    ) -> Result<(), Refusal> {
        self.enter(knight, at)?;
        self.puzzle
            .object_at(at)
            .and_then(|object| object.to)
            .map_or(Ok(()), |to| self.enter(knight, to))
    }

    #[inline(always)]
    fn enter<M: Memory>(self, knight: &mut Knight<M>, at: Position) -> Result<(), Refusal> {
        let (cell, object) = (self.puzzle.grid()[at], self.puzzle.object_at(at));
        let cost =
            self.scoring.cost(cell).filter(|_| !self.puzzle.blocks(cell)).ok_or(Refusal::Wall)?;
        let is_once = self.is_potion(at) || object.is_some();
        let is_first = !(is_once && self.can_loop && knight.memory.has_used(at));
        let holds =
            |items: &Items| items.iter().all(|(item, &count)| knight.memory.count(item) >= count);
        if object.is_some_and(|object| !holds(&object.needs) || is_first && !holds(&object.takes)) {
            return Err(Refusal::Locked(at));
        }
        knight.damage.add(if is_first { cost } else { cost.max(0) });
        if is_once && is_first {
            knight.memory.use_up(at, object);
        }
        knight.at = at;
        knight.memory.note_entry(at, knight.damage);
        Ok(())
    }

    /// Whether a cell heals, and a route could come back to find it empty.
    #[inline]
    fn is_potion(self, at: Position) -> bool {
        self.can_loop && self.scoring.cost(self.puzzle.grid()[at]).is_some_and(|cost| cost < 0)
    }

    /// Whether any cell heals, or lowers the total.
    pub(crate) fn has_gains(self) -> bool {
        let losses = if self.scoring.gains { -crate::Cell::MAX..=0 } else { 0..=crate::Cell::MAX };
        self.puzzle.grid().first_outside(losses).is_some()
    }
}
