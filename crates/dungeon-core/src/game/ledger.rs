//! The memory of a search, packed into one `u128`.
//!
//! A search holds millions of states, so each must be small. The [`Ledger`] gives a bit to each
//! cell whose first entry matters later, such as a potion, a key or a monster, and a bit to each
//! switch. Items are not stored, since their counts follow from which cells have been used.
//!
//! Two rules merge states that differ in their bits but have the same future:
//! - Where routes cannot loop, cells that make the same trade are interchangeable. Entering one
//!   sets the lowest free bit of its group, so the state records only how many were entered.
//! - Once the knight holds as many of an item as anything asks for, and nothing can take any away,
//!   the other cells that only give that item are marked as used.

use std::collections::{BTreeMap, BTreeSet};

use super::{AMPLE, CellEntry, Game, Knight, Label, Memory};
use crate::{Move, Object, Position};

/// What each bit of a [`BitMemory`] stands for.
pub(crate) struct Ledger<'a> {
    pub(crate) game: Game<'a>,
    /// The cells that act once, in reading order. They have the low bits.
    pub(crate) cells: Vec<Position>,
    /// The bits of the items that are toggled.
    pub(crate) switches: u128,
    /// The period, or 1 if no cell depends on the beat.
    pub(crate) beats: usize,
    /// For each cell, the bits of the cells that are interchangeable with it, including its own.
    alike: Vec<u128>,
    /// For each item that is asked for, the bits that change its count, and by how much.
    trades: BTreeMap<&'a str, Vec<(u128, i64)>>,
    saturations: Vec<Saturation<'a>>,
}

/// An item that is never taken away, so that past some count more of it is useless.
struct Saturation<'a> {
    item: &'a str,
    enough: i64,
    /// The bits of the cells that do nothing but give the item.
    givers: u128,
}

/// All that matters about a knight, apart from his health and the moves that he has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(crate) bits: u128,
    pub(crate) cell: u32,
    /// His beat, or a count of moves that falls on that beat.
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

/// For each item that some object tests for, the highest count that is tested.
fn asked(game: Game<'_>) -> BTreeMap<&str, i64> {
    let mut highest = BTreeMap::new();
    for (item, count) in game.puzzle.objects().iter().flat_map(Object::asks) {
        let known = highest.entry(item).or_insert(count);
        *known = count.max(*known);
    }
    highest
}

/// The items that a cell gives or takes, without those that nothing tests for.
fn relevant_trades<'a>(
    game: Game<'a>,
    at: Position,
    asked: &BTreeMap<&str, i64>,
) -> Vec<(&'a str, i64)> {
    let Some(object) = game.puzzle.object_at(at) else { return Vec::new() };
    object.trade().filter(|(item, _)| asked.contains_key(item)).collect()
}

/// A bitset of the indices below `count` that pass the test.
fn bits_where(count: usize, test: impl Fn(usize) -> bool) -> u128 {
    (0..count).filter(|&bit| test(bit)).map(|bit| 1u128 << bit).sum()
}

/// Whether a route can come back to a cell and find that its number has changed.
fn wears_out(game: Game, at: Position) -> bool {
    game.can_loop
        && (game.may_heal(at)
            || game.puzzle.object_at(at).is_some_and(|object| object.becomes.is_some()))
}

impl<'a> Ledger<'a> {
    const MOST_BITS: usize = u128::BITS as usize;

    /// The cells whose first entry matters later, in reading order.
    pub(crate) fn cells(game: Game<'a>) -> impl Iterator<Item = Position> {
        let puzzle = game.puzzle;
        let asked = asked(game);
        let candidates: Box<dyn Iterator<Item = Position>> = if game.can_loop && game.has_gains() {
            Box::new(puzzle.grid().positions(|_| true))
        } else {
            Box::new(puzzle.objects().iter().map(|object| object.at))
        };
        candidates.filter(move |&at| {
            let trades = !relevant_trades(game, at, &asked).is_empty();
            let ends_route =
                puzzle.is_goal(at) && !puzzle.object_at(at).is_some_and(Object::moves_him_on);
            (trades || wears_out(game, at)) && !ends_route
        })
    }

    /// Assigns the bits. If there are too few, the error is the number that the level needs.
    pub(crate) fn of(game: Game<'a>) -> Result<Self, usize> {
        let objects = game.puzzle.objects();
        let asked = asked(game);
        let toggled = objects.iter().filter_map(|object| object.toggles.as_deref());
        let toggled: BTreeSet<_> = toggled.filter(|item| asked.contains_key(item)).collect();
        let cells: Vec<_> = Self::cells(game).take(Self::MOST_BITS + 1).collect();
        if cells.len() + toggled.len() > Self::MOST_BITS {
            return Err(Self::cells(game).count() + toggled.len());
        }
        let traded: Vec<_> = cells.iter().map(|&at| relevant_trades(game, at, &asked)).collect();

        let mut trades = BTreeMap::<_, Vec<(u128, i64)>>::new();
        let distinct_trades: BTreeSet<_> = traded.iter().flatten().collect();
        for &(item, change) in distinct_trades {
            let bits = bits_where(cells.len(), |bit| traded[bit].contains(&(item, change)));
            trades.entry(item).or_default().push((bits, change));
        }

        let mut saturations = Vec::new();
        for (&item, changes) in &trades {
            let is_never_taken = changes.iter().all(|&(_, change)| change > 0);
            let givers = bits_where(cells.len(), |bit| {
                matches!(traded[bit][..], [(own, _)] if own == item) && !wears_out(game, cells[bit])
            });
            if is_never_taken && givers.count_ones() > 1 {
                saturations.push(Saturation { item, enough: asked[item], givers });
            }
        }

        let mut switches = 0u128;
        for (item, bit) in toggled.into_iter().zip(cells.len()..) {
            trades.insert(item, vec![(1 << bit, 1)]);
            switches |= 1 << bit;
        }

        let mut alike = Vec::new();
        for (bit, own_trades) in traded.iter().enumerate() {
            alike.push(if game.can_loop {
                1 << bit
            } else {
                bits_where(cells.len(), |other| traded[other] == *own_trades)
            });
        }

        let is_timed =
            objects.iter().flat_map(|object| &object.when).any(|case| case.beats.is_some());
        let beats = game.puzzle.period().filter(|_| is_timed).unwrap_or(1) as usize;
        Ok(Self { game, cells, switches, beats, alike, trades, saturations })
    }

    /// Whether a cell has a bit.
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
    pub(crate) fn knight_of(&self, label: &Label) -> Knight<BitMemory<'_>> {
        self.knight(State { bits: label.bits, cell: label.cell, time: label.moves })
    }

    /// The knight after a move, if it is allowed and he survives it.
    pub(crate) fn after_move(&self, label: &Label, by: Move) -> Option<Label> {
        let mut knight = self.knight_of(label);
        self.game.step(&mut knight, by).ok()?;
        knight.label(label.health)
    }

    pub(crate) fn used(&self, bits: u128) -> BitMemory<'_> {
        BitMemory { ledger: self, bits }
    }

    /// A knight on each start that lets him in.
    pub(crate) fn starting_knights(&self) -> Vec<Knight<BitMemory<'_>>> {
        self.game
            .puzzle
            .starts()
            .into_iter()
            .flat_map(|start| self.game.begin(start, self.used(0)))
            .collect()
    }

    #[inline]
    pub(crate) fn knight(&self, State { bits, cell, time }: State) -> Knight<BitMemory<'_>> {
        Knight::on(
            self.game.puzzle.grid().position_of(cell as usize),
            time as usize,
            self.used(bits),
        )
    }
}

/// The cells that a knight has used and the switches that are on, as bits of a [`Ledger`].
#[derive(Clone, Copy)]
pub(crate) struct BitMemory<'a> {
    pub(crate) ledger: &'a Ledger<'a>,
    pub(crate) bits: u128,
}

impl Knight<BitMemory<'_>> {
    /// His label if he had `health` before his damage, unless that has killed him.
    #[inline]
    pub(crate) fn label(&self, health: i64) -> Option<Label> {
        let game = self.memory.ledger.game;
        let cannot_die = health > AMPLE / 2;
        self.damage.is_survivable(health, game.scoring).then(|| Label {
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
        let BitMemory { ledger, bits } = self.memory;
        let time = if ledger.beats == 1 { 0 } else { (self.moves % ledger.beats) as u32 };
        State { bits, cell: ledger.game.puzzle.grid().index_of(self.at) as u32, time }
    }

    /// His state, except that if moves are limited, `time` holds the full move count and not the
    /// beat.
    pub(crate) fn exact_state(&self) -> State {
        let mut state = self.state();
        if self.memory.ledger.game.puzzle.max_moves().is_some() {
            state.time = self.moves as u32;
        }
        state
    }
}

impl Memory for BitMemory<'_> {
    #[inline]
    fn has_used(&self, at: Position) -> bool {
        self.ledger.cells.binary_search(&at).is_ok_and(|bit| self.bits >> bit & 1 == 1)
    }

    #[inline]
    fn use_up(&mut self, at: Position, _object: Option<&Object>) {
        if let Ok(bit) = self.ledger.cells.binary_search(&at) {
            let free = self.ledger.alike[bit] & !self.bits;
            let lowest_free = free & free.wrapping_neg();
            self.bits |= lowest_free;
            for saturation in &self.ledger.saturations {
                if self.count(saturation.item) >= saturation.enough {
                    self.bits |= saturation.givers;
                }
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
    used: BitMemory<'a>,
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

    fn note_entry(&mut self, entry: CellEntry) {
        self.cells.push(entry.at);
    }
}
