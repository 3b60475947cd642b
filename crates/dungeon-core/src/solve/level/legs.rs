//! The walks between the cells that a search must weigh.
//!
//! A *gate* is a cell whose entry depends on the knight or changes him: it acts once, is a door or
//! a goal that gains, or teleports to one of those. Between gates health only falls, so a cheapest
//! walk is a best one for every knight, and the search need not know the grid.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap};

use crate::game::{Forgetful, Game, Ledger};
use crate::interrupt::InterruptPoll;
use crate::{Interrupted, Move, Object, Position};

/// The cells that may be visited in all, in surveys of the grid.
const MOST_VISITS: usize = 20_000_000;

/// A way from where the knight stands up to a cell, which he has yet to enter.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub(super) cell: u32,
    pub(super) moves: u32,
    pub(super) cost: i64,
}

pub(super) struct Legs<'a> {
    game: Game<'a>,
    /// For each cell. Without them, each leg is a single move.
    gates: Option<Vec<bool>>,
    surveyed: HashMap<u32, Vec<Leg>>,
    single_moves: Vec<Leg>,
}

/// For each cell entered in a survey, the cell before it and the move.
type Came = Vec<Option<(u32, Move)>>;

impl<'a> Legs<'a> {
    pub(super) fn new(game: Game<'a>, ledger: &Ledger) -> Self {
        let (puzzle, grid) = (game.puzzle, game.puzzle.grid());
        let matters = |at: Position| {
            ledger.cells.binary_search(&at).is_ok()
                || puzzle.object_at(at).is_some_and(Object::is_door)
                || game.scoring.cost(grid[at]).is_some_and(|cost| cost < 0)
        };
        let is_gate = |at| {
            matters(at) || puzzle.object_at(at).and_then(|object| object.to).is_some_and(matters)
        };
        let gates = Vec::from_iter(grid.positions(|_| true).map(is_gate));
        let surveys = gates.iter().filter(|&&is_gate| is_gate).count() + puzzle.starts().len();
        // With a limit on moves, the cheapest walk may not be the best.
        let pays = puzzle.max_moves().is_none()
            && surveys * gates.len() <= MOST_VISITS
            && surveys * surveys <= 16 * gates.len();
        Self {
            game,
            gates: pays.then_some(gates),
            surveyed: HashMap::new(),
            single_moves: Vec::new(),
        }
    }

    pub(super) fn leaving(
        &mut self,
        from: u32,
        poll: &mut InterruptPoll,
    ) -> Result<&[Leg], Interrupted> {
        let (game, grid) = (self.game, self.game.puzzle.grid());
        let Some(gates) = &self.gates else {
            let leg = |(_, next)| Leg {
                cell: grid.index_of(next) as u32,
                moves: 1,
                cost: game.puzzle.move_cost(),
            };
            self.single_moves.clear();
            self.single_moves.extend(game.exits(grid.position_of(from as usize)).map(leg));
            return Ok(&self.single_moves);
        };
        Ok(match self.surveyed.entry(from) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(survey(game, gates, from, None, poll)?.0),
        })
    }

    /// The moves of one of the legs, the last first.
    pub(super) fn moves_back(
        &self,
        from: u32,
        to: u32,
        poll: &mut InterruptPoll,
    ) -> Result<Vec<Move>, Interrupted> {
        let grid = self.game.puzzle.grid();
        let Some(gates) = &self.gates else {
            let exits = self.game.exits(grid.position_of(from as usize));
            return Ok(exits
                .filter(|&(_, next)| grid.index_of(next) == to as usize)
                .map(|(by, _)| by)
                .collect());
        };
        let (_, came) = survey(self.game, gates, from, Some(to), poll)?;
        let back =
            std::iter::successors(came[to as usize], |&(before, _)| *came.get(before as usize)?);
        Ok(back.map(|(_, by)| by).collect())
    }
}

/// The cheapest and then shortest leg to each gate, and to the nearest goal that is none. It stops
/// once it knows the way to `until`.
fn survey(
    game: Game,
    gates: &[bool],
    from: u32,
    until: Option<u32>,
    poll: &mut InterruptPoll,
) -> Result<(Vec<Leg>, Came), Interrupted> {
    let grid = game.puzzle.grid();
    let (mut legs, mut came, mut has_goal): (_, Came, _) =
        (Vec::new(), vec![None; gates.len()], false);
    let mut queue = BinaryHeap::from([Reverse((0, 0, u32::MAX, from))]);
    while let Some(Reverse((cost, moves, entry, at))) = queue.pop() {
        let at = grid.position_of(at as usize);
        for (by, next) in game.exits(at) {
            let cell = grid.index_of(next);
            let slot @ None = &mut came[cell] else { continue };
            *slot = Some((entry, by));
            let leg =
                Leg { cell: cell as u32, moves: moves + 1, cost: cost + game.puzzle.move_cost() };
            if gates[cell] {
                legs.push(leg);
            } else if let Ok(knight) = game.begin(next, Forgetful) {
                let standing = grid.index_of(knight.at) as u32;
                queue.push(Reverse((
                    leg.cost + knight.damage.total,
                    leg.moves,
                    leg.cell,
                    standing,
                )));
            }
        }
        if game.puzzle.is_goal(at) && !std::mem::replace(&mut has_goal, true) {
            let toll = game
                .begin(grid.position_of(entry as usize), Forgetful)
                .map_or(0, |knight| knight.damage.total);
            legs.push(Leg { cell: entry, moves, cost: cost - toll });
        }
        if until.is_some_and(|cell| came[cell as usize].is_some()) {
            break;
        }
        poll.advance(32)?;
    }
    Ok((legs, came))
}
