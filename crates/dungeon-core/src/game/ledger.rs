//! The memory of a search: a bit for each cell whose first entry matters, and for each switch.

use std::collections::{BTreeMap, BTreeSet};

use super::{AMPLE, Entry, Game, Knight, Label, Memory};
use crate::{Move, Object, Position};

/// What each bit of [`Used`] stands for.
pub(crate) struct Ledger<'a> {
    pub(crate) game: Game<'a>,
    /// The cells that act once, in reading order. They have the low bits.
    pub(crate) cells: Vec<Position>,
    /// The bits of the items that are toggled.
    pub(crate) switches: u128,
    /// The period, or 1 if no cell heeds it.
    pub(crate) beats: usize,
    /// For each cell, the bits that can stand for it.
    alike: Vec<u128>,
    /// For each item that is asked for, the bits that change its count, and by how much.
    trades: BTreeMap<&'a str, Vec<(u128, i64)>>,
    /// An item, the count past which more is of no use, and the cells that then do nothing.
    plenty: Vec<(&'a str, i64, u128)>,
}

/// All that matters about a knight, apart from his health and the moves that he has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(crate) bits: u128,
    pub(crate) cell: u32,
    /// His beat, or any count of moves that comes to it.
    pub(crate) time: u32,
}

/// The positions of the bits that are set, the lowest first.
#[inline]
pub(super) fn set_bits(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// The most that anything asks for of each item.
fn asked(game: Game<'_>) -> BTreeMap<&str, i64> {
    let mut most = BTreeMap::new();
    for (item, count) in game.puzzle.objects().iter().flat_map(Object::asks) {
        most.entry(item).and_modify(|most: &mut i64| *most = count.max(*most)).or_insert(count);
    }
    most
}

/// Whether a cell is another once it has been entered, whatever the items.
fn wears_out(game: Game, at: Position) -> bool {
    game.can_loop
        && (game.may_heal(at)
            || game.puzzle.object_at(at).is_some_and(|object| object.becomes.is_some()))
}

impl<'a> Ledger<'a> {
    const MOST_BITS: usize = u128::BITS as usize;

    /// The cells whose first entry matters later. An item that nothing asks for does not.
    pub(crate) fn cells(game: Game<'a>) -> impl Iterator<Item = Position> {
        let (puzzle, asked, has_potions) =
            (game.puzzle, asked(game), game.can_loop && game.has_gains());
        let all = puzzle.grid().positions(|_| true).take_while(move |_| has_potions);
        let objects =
            puzzle.objects().iter().map(|object| object.at).take_while(move |_| !has_potions);
        all.chain(objects).filter(move |&at| {
            let object = puzzle.object_at(at);
            let trades = object
                .into_iter()
                .flat_map(Object::trade)
                .any(|(item, _)| asked.contains_key(item));
            (trades || wears_out(game, at))
                && (!puzzle.is_goal(at) || object.is_some_and(Object::sends_on))
        })
    }

    /// Fails with their number if they are too many.
    pub(crate) fn of(game: Game<'a>) -> Result<Self, usize> {
        let (objects, asked) = (game.puzzle.objects(), asked(game));
        let toggled = objects.iter().filter_map(|object| object.toggles.as_deref());
        let toggled = BTreeSet::from_iter(toggled.filter(|item| asked.contains_key(item)));
        let cells = Vec::from_iter(Self::cells(game).take(Self::MOST_BITS + 1));
        if cells.len() + toggled.len() > Self::MOST_BITS {
            return Err(Self::cells(game).count() + toggled.len());
        }
        let trade = |at| {
            let all = game.puzzle.object_at(at).into_iter().flat_map(Object::trade);
            Vec::from_iter(all.filter(|(item, _)| asked.contains_key(item)))
        };
        let traded = Vec::from_iter(cells.iter().copied().map(trade));
        let mask = |test: &dyn Fn(usize) -> bool| {
            (0..cells.len()).filter(|&bit| test(bit)).map(|bit| 1u128 << bit).sum()
        };

        let mut trades = BTreeMap::<_, Vec<(u128, i64)>>::new();
        for &(item, change) in BTreeSet::from_iter(traded.iter().flatten()) {
            trades
                .entry(item)
                .or_default()
                .push((mask(&|bit| traded[bit].contains(&(item, change))), change));
        }
        let is_pure = |item, bit: usize| {
            matches!(traded[bit][..], [(own, _)] if own == item) && !wears_out(game, cells[bit])
        };
        let lasting =
            trades.iter().filter(|(_, changes)| changes.iter().all(|&(_, change)| change > 0));
        let plenty = lasting.map(|(&item, _)| (item, asked[item], mask(&|bit| is_pure(item, bit))));
        let plenty = plenty.filter(|(.., givers): &(_, _, u128)| givers.count_ones() > 1).collect();
        let mut switches = 0u128;
        for (item, bit) in toggled.into_iter().zip(cells.len()..) {
            trades.insert(item, vec![(1 << bit, 1)]);
            switches |= 1 << bit;
        }
        // Where no route comes back, one coin is as good as another, which saves most states.
        let alike = |bit| {
            if game.can_loop { 1u128 << bit } else { mask(&|other| traded[other] == traded[bit]) }
        };
        let alike = (0..cells.len()).map(alike).collect();
        let is_timed =
            objects.iter().flat_map(|object| &object.when).any(|case| case.beats.is_some());
        let beats = game.puzzle.period().filter(|_| is_timed).unwrap_or(1) as usize;
        Ok(Self { game, cells, switches, beats, alike, trades, plenty })
    }

    pub(crate) fn lists(&self, at: Position) -> bool {
        self.cells.binary_search(&at).is_ok()
    }

    /// The one bit that stands for a cell, if it is listed.
    pub(super) fn bit_of(&self, at: Position) -> Option<u128> {
        self.cells.binary_search(&at).ok().map(|bit| 1 << bit)
    }

    /// The items that something asks for, and whose count can change.
    pub(super) fn items(&self) -> impl Iterator<Item = &str> {
        self.trades.keys().copied()
    }

    /// The bits on which the count of an item depends.
    pub(super) fn bits_of(&self, item: &str) -> u128 {
        self.trades.get(item).into_iter().flatten().fold(0, |all, (bits, _)| all | bits)
    }

    #[inline]
    pub(crate) fn knight_of(&self, label: &Label) -> Knight<Used<'_>> {
        self.knight(State { bits: label.bits, cell: label.cell, time: label.moves })
    }

    /// The knight after a move, if it is allowed and he survives it.
    pub(crate) fn after_move(&self, label: &Label, by: Move) -> Option<Label> {
        let mut knight = self.knight_of(label);
        self.game.step(&mut knight, by).ok()?;
        knight.label(label.health)
    }

    pub(crate) fn used(&self, bits: u128) -> Used<'_> {
        Used { ledger: self, bits }
    }

    /// A knight on each start that lets him in.
    pub(crate) fn beginners(&self) -> Vec<Knight<Used<'_>>> {
        self.game
            .puzzle
            .starts()
            .into_iter()
            .flat_map(|start| self.game.begin(start, self.used(0)))
            .collect()
    }

    #[inline]
    pub(crate) fn knight(&self, State { bits, cell, time }: State) -> Knight<Used<'_>> {
        Knight::on(
            self.game.puzzle.grid().position_of(cell as usize),
            time as usize,
            self.used(bits),
        )
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Used<'a> {
    pub(crate) ledger: &'a Ledger<'a>,
    pub(crate) bits: u128,
}

impl Knight<Used<'_>> {
    /// His label if he had `health` before his damage, unless that has killed him.
    #[inline]
    pub(crate) fn label(&self, health: i64) -> Option<Label> {
        let game = self.memory.ledger.game;
        let cannot_die = health > AMPLE / 2;
        self.damage.spares(health, game.scoring).then(|| Label {
            bits: self.memory.bits,
            health: if cannot_die { AMPLE } else { self.damage.after(health, game.scoring) },
            moves: self.moves as u32,
            cell: game.puzzle.grid().index_of(self.at) as u32,
        })
    }

    /// The knight after a move that is allowed, and the cells that it has taken him through.
    pub(crate) fn with_trail(&self, by: Move) -> Option<(Self, Vec<Position>)> {
        let Self { at, moves, damage, memory } = *self;
        let memory = Trail { used: memory, cells: Vec::new() };
        let mut knight = Knight { at, moves, damage, memory };
        self.memory.ledger.game.step(&mut knight, by).ok()?;
        let Knight { at, moves, damage, memory } = knight;
        Some((Self { at, moves, damage, memory: memory.used }, memory.cells))
    }

    #[inline]
    pub(crate) fn state(&self) -> State {
        let Used { ledger, bits } = self.memory;
        let time = if ledger.beats == 1 { 0 } else { (self.moves % ledger.beats) as u32 };
        State { bits, cell: ledger.game.puzzle.grid().index_of(self.at) as u32, time }
    }

    /// The same with all his moves for the time, where they are limited.
    pub(crate) fn exact_state(&self) -> State {
        let state = self.state();
        self.memory
            .ledger
            .game
            .puzzle
            .max_moves()
            .map_or(state, |_| State { time: self.moves as u32, ..state })
    }
}

impl Memory for Used<'_> {
    #[inline]
    fn has_used(&self, at: Position) -> bool {
        self.ledger.cells.binary_search(&at).is_ok_and(|bit| self.bits >> bit & 1 == 1)
    }

    #[inline]
    fn use_up(&mut self, at: Position, _object: Option<&Object>) {
        if let Ok(bit) = self.ledger.cells.binary_search(&at) {
            let free = self.ledger.alike[bit] & !self.bits;
            self.bits |= free & free.wrapping_neg();
            for &(item, enough, givers) in &self.ledger.plenty {
                self.bits |= if self.count(item) >= enough { givers } else { 0 };
            }
        }
    }

    fn toggle(&mut self, item: &str) {
        self.bits ^= self.ledger.trades.get(item).map_or(0, |trades| trades[0].0);
    }

    fn count(&self, item: &str) -> i64 {
        let trades = self.ledger.trades.get(item).into_iter().flatten();
        trades.map(|&(bits, change)| change * i64::from((self.bits & bits).count_ones())).sum()
    }
}

/// A search's memory that also lists the cells entered.
#[derive(Clone)]
struct Trail<'a> {
    used: Used<'a>,
    cells: Vec<Position>,
}

impl Memory for Trail<'_> {
    fn has_used(&self, at: Position) -> bool {
        self.used.has_used(at)
    }

    fn use_up(&mut self, at: Position, object: Option<&Object>) {
        self.used.use_up(at, object);
    }

    fn toggle(&mut self, item: &str) {
        self.used.toggle(item);
    }

    fn count(&self, item: &str) -> i64 {
        self.used.count(item)
    }

    fn note_entry(&mut self, entry: Entry) {
        self.cells.push(entry.at);
    }
}
