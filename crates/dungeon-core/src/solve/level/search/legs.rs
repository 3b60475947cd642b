//! Contracts the grid into the moves that a search must weigh, and the walks that lead up to them.
//!
//! An *entrance* is a class of moves that do the same to any knight, wherever he makes them from.
//! Usually it is all the moves into one cell. A cell such as ice has an entrance for each
//! direction. Only the best knight at an entrance need try it.
//!
//! An entrance is a *decision* if its effect depends on the knight's state, or changes it. Between
//! decisions health only falls, so a cheapest walk is a best one for every knight. A *survey* runs
//! Dijkstra's algorithm from one cell, and gives a [`Leg`] to each decision. The search then need
//! not know the grid. Where surveys would not pay, each leg is a single move.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;

use fixedbitset::FixedBitSet;

use super::queue::Queue;
use crate::game::{CellEntry, Game, Knight, Ledger, Memory};
use crate::interrupt::InterruptPoll;
use crate::{Interrupted, Move, Object, Position};

/// The cells that may be visited in all, in surveys of the grid.
const MOST_VISITS: usize = 20_000_000;

/// A walk from where the knight stands, and a move that he has yet to make at its end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Leg {
    pub(super) cost: i64,
    pub(super) moves: u32,
    pub(super) entrance: u32,
    pub(super) from: u32,
    pub(super) by: Move,
}

pub(super) struct Legs<'a> {
    entrances: Entrances<'a>,
    /// The legs found so far, by the cell where they begin. It is `None` if surveys would not pay.
    surveyed: Option<HashMap<u32, Vec<Leg>>>,
    single_moves: Vec<Leg>,
}

struct Entrances<'a> {
    game: Game<'a>,
    ledger: &'a Ledger<'a>,
    /// For each object, its first entrance, if it has one for each direction.
    sided: Vec<Option<u32>>,
    /// The entrance of a wait on the first cell, if waiting can be of any use.
    waits: Option<u32>,
    count: usize,
}

/// For each cell stood on in a survey, the cell before it and the move.
type CameFrom = Vec<Option<(u32, Move)>>;

impl<'a> Legs<'a> {
    pub(super) fn new(ledger: &'a Ledger<'a>) -> Self {
        let game = ledger.game;
        let puzzle = game.puzzle;
        let grid = puzzle.grid();
        let matters = |object: &Object| {
            ledger.lists(object.at) || object.asks().next().is_some() || object.is_eventful()
        };
        let may_be_decision =
            |&at: &Position| game.may_heal(at) || puzzle.object_at(at).is_some_and(matters);
        let surveys =
            grid.positions(|_| true).filter(may_be_decision).count() + puzzle.starts().len();
        // With a limit on moves or a period, the cheapest walk may not be the best.
        let surveys_pay = puzzle.max_moves().is_none()
            && ledger.beats == 1
            && surveys * grid.cells().len() <= MOST_VISITS
            && surveys * surveys <= 16 * grid.cells().len();
        Self {
            entrances: Entrances::new(ledger),
            surveyed: surveys_pay.then(HashMap::new),
            single_moves: Vec::new(),
        }
    }

    pub(super) fn entrances(&self) -> usize {
        self.entrances.count
    }

    pub(super) fn entrance(&self, from: Position, by: Move) -> Option<u32> {
        self.entrances.of(by, from.moved(by))
    }

    /// The legs from a cell, the cheapest first.
    #[inline]
    pub(super) fn leaving(
        &mut self,
        from: u32,
        poll: &mut InterruptPoll,
    ) -> Result<&[Leg], Interrupted> {
        let Some(surveyed) = &mut self.surveyed else {
            self.single_moves.clear();
            self.entrances.beside(from).for_each(|leg| self.single_moves.push(leg));
            return Ok(&self.single_moves);
        };
        Ok(match surveyed.entry(from) {
            Slot::Occupied(known) => known.into_mut(),
            Slot::Vacant(unknown) => unknown.insert(self.entrances.survey(from, None, poll)?.0),
        })
    }

    /// The moves of a leg's walk, the last first.
    pub(super) fn walk_back(
        &self,
        from: u32,
        to: u32,
        poll: &mut InterruptPoll,
    ) -> Result<Vec<Move>, Interrupted> {
        if from == to {
            return Ok(Vec::new());
        }
        let (_, came_from) = self.entrances.survey(from, Some(to), poll)?;
        let back = std::iter::successors(came_from[to as usize], |&(before, _)| {
            came_from[before as usize]
        });
        Ok(back.map(|(_, by)| by).collect())
    }
}

impl<'a> Entrances<'a> {
    /// Numbers the entrances. Each cell's own entrance has the cell's index, and the extra ones
    /// follow.
    fn new(ledger: &'a Ledger<'a>) -> Self {
        let game = ledger.game;
        let moves = ledger.game.puzzle.moves();
        let area = ledger.game.puzzle.grid().cells().len();
        let mut count = area;
        let mut take = |entrances: usize| {
            count += entrances;
            (count - entrances) as u32
        };
        let sides = moves.steps().iter().last().map_or(0, |last| last as usize + 1);
        let sided = game
            .puzzle
            .objects()
            .iter()
            .map(|object| game.depends_on_direction(object).then(|| take(sides)))
            .collect();
        let waits = (moves.contains(Move::Wait) && ledger.beats > 1).then(|| take(area));
        Self { game, ledger, sided, waits, count }
    }

    #[inline]
    fn of(&self, by: Move, target: Position) -> Option<u32> {
        let cell = self.game.puzzle.grid().index_of(target) as u32;
        if by == Move::Wait {
            return Some(self.waits? + cell);
        }
        let first = self.game.puzzle.object_index(target).and_then(|index| self.sided[index]);
        Some(first.map_or(cell, |first| first + by as u32))
    }

    /// A leg for each move from a cell.
    #[inline]
    fn beside(&self, from: u32) -> impl Iterator<Item = Leg> {
        let moves = self.game.exits(self.game.puzzle.grid().position_of(from as usize));
        moves.filter_map(move |(by, next)| {
            Some(Leg { cost: 0, moves: 0, entrance: self.of(by, next)?, from, by })
        })
    }

    /// The cheapest, and then shortest, leg to each decision and to the nearest goal. It stops
    /// early once it knows the way to `until`.
    fn survey(
        &self,
        from: u32,
        until: Option<u32>,
        poll: &mut InterruptPoll,
    ) -> Result<(Vec<Leg>, CameFrom), Interrupted> {
        let game = self.game;
        let grid = self.game.puzzle.grid();
        let mut legs = Vec::new();
        let mut came_from: CameFrom = vec![None; grid.cells().len()];
        let mut has_goal = false;
        let mut tried = FixedBitSet::with_capacity(self.count);
        let is_decision = &Cell::new(false);
        let mut queue = Queue::default();
        queue.push(Reverse((0, 0)), from);

        let mut best = vec![(i64::MAX, 0); grid.cells().len()];
        let mut to_goals = HashMap::new();
        best[from as usize] = (0, 0);
        while let Some((Reverse((cost, moves)), cell)) = queue.pop() {
            if Some(cell) == until {
                break;
            } else if best[cell as usize] != (cost, moves) {
                continue;
            }
            let at = grid.position_of(cell as usize);
            if game.puzzle.is_goal(at) && !has_goal {
                has_goal = true;
                legs.extend(to_goals.get(&cell));
            }
            for leg in self.beside(cell).filter(|leg| !tried.put(leg.entrance as usize)) {
                let leg = Leg { cost, moves, ..leg };
                let mut knight = Knight::on(at, 0, Probe { entrances: self, is_decision });
                let is_allowed = game.step(&mut knight, leg.by).is_ok();
                let next = grid.index_of(knight.at);
                let reached = (cost + knight.damage.total, moves + 1);
                if is_decision.take() {
                    legs.push(leg);
                } else if is_allowed && reached < best[next] {
                    best[next] = reached;
                    came_from[next] = Some((cell, leg.by));
                    queue.push(Reverse(reached), next as u32);
                    if game.puzzle.is_goal(knight.at) {
                        to_goals.insert(next as u32, leg);
                    }
                }
            }
            poll.advance(32)?;
        }
        legs.sort_by_key(|leg| leg.cost);
        Ok((legs, came_from))
    }
}

/// A memory that records whether a move read or changed the knight's state, and so is a decision.
#[derive(Clone, Copy)]
struct Probe<'a> {
    entrances: &'a Entrances<'a>,
    is_decision: &'a Cell<bool>,
}

impl Probe<'_> {
    fn record(&self, matters: bool) {
        self.is_decision.set(self.is_decision.get() || matters);
    }
}

impl Memory for Probe<'_> {
    fn has_used(&self, at: Position) -> bool {
        self.record(self.entrances.ledger.lists(at));
        false
    }

    fn use_up(&mut self, at: Position, _object: Option<&Object>) {
        self.has_used(at);
    }

    fn toggle(&mut self, _item: &str) {
        self.record(true);
    }

    fn count(&self, _item: &str) -> i64 {
        self.record(true);
        0
    }

    fn note_entry(&mut self, entry: CellEntry) {
        self.record(self.entrances.game.heals(entry.cell));
    }
}
