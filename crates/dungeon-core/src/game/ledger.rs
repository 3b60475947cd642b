//! The memory of a search: a bit for each cell whose first entry matters.

use std::collections::{BTreeMap, HashSet};

use super::{Game, Memory};
use crate::{Object, Position};

/// The cells that act once, each of which has a bit in [`Used`].
pub(crate) struct Ledger<'a> {
    /// In reading order.
    pub(crate) cells: Vec<Position>,
    /// For each cell, the bits that can stand for it.
    alike: Vec<u128>,
    /// For each item, the bits that change its count, and by how much.
    trades: BTreeMap<&'a str, Vec<(usize, i64)>>,
}

impl<'a> Ledger<'a> {
    pub(crate) const MOST_CELLS: usize = u128::BITS as usize;

    /// The cells whose first entry matters later. An item that no door asks for does not.
    pub(crate) fn cells(game: Game<'a>) -> impl Iterator<Item = Position> {
        let puzzle = game.puzzle;
        let asked = puzzle
            .objects()
            .iter()
            .flat_map(|object| object.needs.keys().chain(object.takes.keys()));
        let asked: HashSet<&str> = asked.map(String::as_str).collect();
        let is_plain = asked.is_empty() && !(game.can_loop && game.has_gains());
        let trades = move |object: &Object| object.trade().any(|(item, _)| asked.contains(item));
        let all = puzzle.grid().positions(|_| true).take_while(move |_| !is_plain);
        all.filter(move |&at| {
            (game.can_loop && game.heals(puzzle.grid()[at])
                || puzzle.object_at(at).is_some_and(&trades))
                && !puzzle.is_goal(at)
        })
    }

    /// Fails with their number if they are too many.
    pub(crate) fn of(game: Game<'a>) -> Result<Self, usize> {
        let cells = Vec::from_iter(Self::cells(game).take(Self::MOST_CELLS + 1));
        if cells.len() > Self::MOST_CELLS {
            return Err(Self::cells(game).count());
        }
        let trade =
            |bit: usize| game.puzzle.object_at(cells[bit]).into_iter().flat_map(Object::trade);
        let (mut trades, mut alike) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for bit in 0..cells.len() {
            trade(bit)
                .for_each(|(item, change)| trades.entry(item).or_default().push((bit, change)));
            // Where no route comes back, one coin is as good as another, which saves most states.
            let is_alike =
                |&other: &usize| other == bit || !game.can_loop && trade(other).eq(trade(bit));
            alike.push((0..cells.len()).filter(is_alike).map(|other| 1 << other).sum());
        }
        Ok(Self { cells, alike, trades })
    }

    pub(crate) fn lists(&self, at: Position) -> bool {
        self.cells.binary_search(&at).is_ok()
    }

    pub(crate) fn used(&self, bits: u128) -> Used<'_> {
        Used { ledger: self, bits }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Used<'a> {
    ledger: &'a Ledger<'a>,
    pub(crate) bits: u128,
}

impl Memory for Used<'_> {
    fn has_used(&self, at: Position) -> bool {
        self.ledger.cells.binary_search(&at).is_ok_and(|bit| self.bits >> bit & 1 == 1)
    }

    fn use_up(&mut self, at: Position, _object: Option<&Object>) {
        if let Ok(bit) = self.ledger.cells.binary_search(&at) {
            let free = self.ledger.alike[bit] & !self.bits;
            self.bits |= free & free.wrapping_neg();
        }
    }

    fn count(&self, item: &str) -> i64 {
        let trades = self.ledger.trades.get(item).into_iter().flatten();
        trades.filter(|(bit, _)| self.bits >> bit & 1 == 1).map(|(_, change)| change).sum()
    }
}
