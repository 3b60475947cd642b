//! The moves that a search must weigh, and the walks that lead up to them.
//!
//! Moves that do the same to any knight, wherever he makes them from, pass one *door*, and only the
//! best knight need try it. A *gate* is a door whose effect depends on the knight or changes him.
//! Between gates health only falls, so a cheapest walk is a best one for every knight, and the
//! search need not know the grid.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;

use fixedbitset::FixedBitSet;

use super::queue::Queue;
use crate::game::{Entry, Game, Knight, Ledger, Memory};
use crate::interrupt::InterruptPoll;
use crate::{Interrupted, Move, Object, Position};

/// The cells that may be visited in all, in surveys of the grid.
const MOST_VISITS: usize = 20_000_000;

/// A walk from where the knight stands, and a move that he has yet to make at its end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Leg {
    pub(super) cost: i64,
    pub(super) moves: u32,
    pub(super) door: u32,
    pub(super) from: u32,
    pub(super) by: Move,
}

pub(super) struct Legs<'a> {
    doors: Doors<'a>,
    /// By where they begin. Without surveys, each leg is a single move.
    surveyed: Option<HashMap<u32, Vec<Leg>>>,
    single_moves: Vec<Leg>,
}

struct Doors<'a> {
    game: Game<'a>,
    ledger: &'a Ledger<'a>,
    /// For each object, its first door, if it has one for each direction.
    sided: Vec<Option<u32>>,
    /// The door of a wait on the first cell, if waiting can be of any use.
    waits: Option<u32>,
    count: usize,
}

/// For each cell stood on in a survey, the cell before it and the move.
type Came = Vec<Option<(u32, Move)>>;

impl<'a> Legs<'a> {
    pub(super) fn new(ledger: &'a Ledger<'a>) -> Self {
        let (game, puzzle, grid) = (ledger.game, ledger.game.puzzle, ledger.game.puzzle.grid());
        let matters = |object: &Object| {
            ledger.lists(object.at) || object.asks().next().is_some() || object.is_eventful()
        };
        let may_be_gate =
            |&at: &Position| game.may_heal(at) || puzzle.object_at(at).is_some_and(matters);
        let surveys = grid.positions(|_| true).filter(may_be_gate).count() + puzzle.starts().len();
        // With a limit on moves or a period, the cheapest walk may not be the best.
        let pays = puzzle.max_moves().is_none()
            && ledger.beats == 1
            && surveys * grid.cells().len() <= MOST_VISITS
            && surveys * surveys <= 16 * grid.cells().len();
        Self {
            doors: Doors::new(ledger),
            surveyed: pays.then(HashMap::new),
            single_moves: Vec::new(),
        }
    }

    pub(super) fn doors(&self) -> usize {
        self.doors.count
    }

    pub(super) fn door(&self, from: Position, by: Move) -> Option<u32> {
        self.doors.of(by, from.moved(by))
    }

    /// The cheapest first.
    #[inline]
    pub(super) fn leaving(
        &mut self,
        from: u32,
        poll: &mut InterruptPoll,
    ) -> Result<&[Leg], Interrupted> {
        let Some(surveyed) = &mut self.surveyed else {
            self.single_moves.clear();
            self.doors.beside(from).for_each(|leg| self.single_moves.push(leg));
            return Ok(&self.single_moves);
        };
        Ok(match surveyed.entry(from) {
            Slot::Occupied(known) => known.into_mut(),
            Slot::Vacant(unknown) => unknown.insert(self.doors.survey(from, None, poll)?.0),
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
        let (_, came) = self.doors.survey(from, Some(to), poll)?;
        let back = std::iter::successors(came[to as usize], |&(before, _)| came[before as usize]);
        Ok(back.map(|(_, by)| by).collect())
    }
}

impl<'a> Doors<'a> {
    /// Each cell's door has the cell's number, and the others follow.
    fn new(ledger: &'a Ledger<'a>) -> Self {
        let (game, moves, area) =
            (ledger.game, ledger.game.puzzle.move_set(), ledger.game.puzzle.grid().cells().len());
        let mut count = area;
        let mut take = |doors: usize| {
            count += doors;
            (count - doors) as u32
        };
        let sides = moves.steps().iter().last().map_or(0, |last| last as usize + 1);
        let sided = game
            .puzzle
            .objects()
            .iter()
            .map(|object| game.minds_direction(object).then(|| take(sides)))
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
            Some(Leg { cost: 0, moves: 0, door: self.of(by, next)?, from, by })
        })
    }

    /// The cheapest and then shortest leg to each gate, and to the nearest goal that is none. It
    /// stops once it knows the way to stand on `until`.
    fn survey(
        &self,
        from: u32,
        until: Option<u32>,
        poll: &mut InterruptPoll,
    ) -> Result<(Vec<Leg>, Came), Interrupted> {
        let (game, grid) = (self.game, self.game.puzzle.grid());
        let (mut legs, mut came, mut has_goal): (_, Came, _) =
            (Vec::new(), vec![None; grid.cells().len()], false);
        let (mut tried, is_gate) = (FixedBitSet::with_capacity(self.count), &Cell::new(false));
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
            if game.puzzle.is_goal(at) && !std::mem::replace(&mut has_goal, true) {
                legs.extend(to_goals.get(&cell));
            }
            for leg in self.beside(cell).filter(|leg| !tried.put(leg.door as usize)) {
                let (leg, mut knight) =
                    (Leg { cost, moves, ..leg }, Knight::on(at, 0, Probe { doors: self, is_gate }));
                let is_allowed = game.step(&mut knight, leg.by).is_ok();
                let (next, reached) =
                    (grid.index_of(knight.at), (cost + knight.damage.total, moves + 1));
                if is_gate.take() {
                    legs.push(leg);
                } else if is_allowed && reached < best[next] {
                    (best[next], came[next]) = (reached, Some((cell, leg.by)));
                    queue.push(Reverse(reached), next as u32);
                    to_goals.extend(game.puzzle.is_goal(knight.at).then_some((next as u32, leg)));
                }
            }
            poll.advance(32)?;
        }
        legs.sort_by_key(|leg| leg.cost);
        Ok((legs, came))
    }
}

/// A memory that tells whether a move had any use for it.
#[derive(Clone, Copy)]
struct Probe<'a> {
    doors: &'a Doors<'a>,
    is_gate: &'a Cell<bool>,
}

impl Probe<'_> {
    fn mark(&self, matters: bool) {
        self.is_gate.set(self.is_gate.get() || matters);
    }
}

impl Memory for Probe<'_> {
    fn has_used(&self, at: Position) -> bool {
        self.mark(self.doors.ledger.lists(at));
        false
    }

    fn use_up(&mut self, at: Position, _object: Option<&Object>) {
        self.has_used(at);
    }

    fn toggle(&mut self, _item: &str) {
        self.mark(true);
    }

    fn count(&self, _item: &str) -> i64 {
        self.mark(true);
        0
    }

    fn note_entry(&mut self, entry: Entry) {
        self.mark(self.doors.game.heals(entry.cell));
    }
}
