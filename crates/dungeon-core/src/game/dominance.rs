//! When one partial game is at least as good as another, so that a search can drop the second.
//!
//! Knight A *dominates* knight B if A can copy any moves with which B wins, and win too. That needs
//! the same cell, beat, items and switches. But the two may differ in cells such as potions and
//! monsters, whose use changes only a number, and only once. Each such difference has a
//! *penalty*: the most health that it can cost A compared with B. A potion that only A has drunk
//! has its healing as a penalty, and a monster that only B has killed has its damage.
//!
//! A dominates B if A's extra health covers all the penalties. A cap on health can take that extra
//! away before it is needed, so under a cap every penalty must be 0.

use super::ledger::set_bits;
use super::{AMPLE, Game, Ledger, State};
use crate::{Cell, Object, Position};

/// A penalty that no amount of health covers.
const BARRED: i64 = AMPLE;

/// A knight, as a search compares him with others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Label {
    /// The [`Ledger`]'s bits for the cells that he has used.
    pub(crate) bits: u128,
    /// This is [`AMPLE`] for a knight who cannot die.
    pub(crate) health: i64,
    pub(crate) moves: u32,
    pub(crate) cell: u32,
}

/// What it can cost to differ from another knight in one cell.
#[derive(Clone, Copy, Default)]
struct Penalties {
    for_having_used: i64,
    for_not_having_used: i64,
}

pub(crate) struct Dominance {
    /// The bits in which two comparable knights may differ.
    pub(crate) comparable: u128,
    /// One for each of the ledger's cells.
    penalties: Vec<Penalties>,
    beats: u32,
    is_capped: bool,
    counts_moves: bool,
}

impl Dominance {
    /// If `counts_moves`, or if the level limits them, a knight who has made more moves dominates
    /// nobody.
    pub(crate) fn of(ledger: &Ledger, counts_moves: bool) -> Self {
        let game = ledger.game;
        let mut dominance = Self {
            comparable: 0,
            penalties: vec![Penalties::default(); ledger.cells.len()],
            beats: ledger.beats as u32,
            is_capped: game.puzzle.max_health().is_some(),
            counts_moves: counts_moves || game.puzzle.max_moves().is_some(),
        };
        let stoppers = game.stoppers();
        let traded = ledger.items().fold(0, |all, item| all | ledger.bits_of(item));
        for (bit, &at) in ledger.cells.iter().enumerate() {
            if traded >> bit & 1 == 0
                && let Some(penalties) = penalties(game, at, stoppers.contains(&at))
            {
                dominance.comparable |= 1 << bit;
                dominance.penalties[bit] = penalties;
            }
        }
        dominance
    }

    /// Only knights with the same key can dominate each other.
    #[inline]
    pub(crate) fn key(&self, label: &Label) -> State {
        let time = if self.beats == 1 { 0 } else { label.moves % self.beats };
        State { bits: label.bits & !self.comparable, cell: label.cell, time }
    }

    /// Whether `a` dominates `b`, given that they have the same key.
    #[inline]
    pub(crate) fn holds(&self, a: &Label, b: &Label) -> bool {
        if a.health < b.health || self.counts_moves && a.moves > b.moves {
            return false;
        }
        let mut margin = match a.health {
            _ if self.is_capped => 0,
            AMPLE => BARRED - 1,
            health => (health - b.health).min(BARRED - 1),
        };
        for bit in set_bits(a.bits ^ b.bits) {
            let penalties = &self.penalties[bit];
            let has_used = a.bits >> bit & 1 == 1;
            margin -=
                if has_used { penalties.for_having_used } else { penalties.for_not_having_used };
            if margin < 0 {
                return false;
            }
        }
        true
    }
}

/// The penalties of a cell that trades no item, unless its use can change where a move ends.
///
/// It takes [`Object`] apart without `..`, so that a new key does not compile until it is weighed.
fn penalties(game: Game, at: Position, may_stop_a_slide: bool) -> Option<Penalties> {
    let potion = Object::new(at);
    let Object {
        at: _,
        gives: _,
        needs,
        takes: _,
        to,
        exits: _,
        symbol: _,
        when,
        becomes,
        toggles,
        carries,
        looks: _,
    } = game.puzzle.object_at(at).unwrap_or(&potion);
    let first_cells = || when.iter().map(|case| case.cell).chain([game.puzzle.grid()[at]]);
    let first_costs = || first_cells().filter_map(|cell| game.scoring.cost(cell));
    let least = first_costs().min()?;
    let most = first_costs().max()?;

    let Some(later) = becomes else {
        // A second entry differs from the first only in that it does not heal.
        return Some(Penalties { for_having_used: (-least).max(0), for_not_having_used: 0 });
    };
    let loses_an_effect = !needs.is_empty()
        || to.is_some()
        || toggles.is_some()
        || carries.is_some()
        || first_cells().any(Cell::is_wall);
    match game.scoring.cost(*later) {
        _ if loses_an_effect => None,
        Some(later) => Some(Penalties {
            for_having_used: (later.max(0) - least).max(0),
            for_not_having_used: (most - later.max(0)).max(0),
        }),
        // A floor that has crumbled is only in the way, unless a slide can stop against it.
        None if may_stop_a_slide => None,
        None => Some(Penalties { for_having_used: BARRED, for_not_having_used: 0 }),
    }
}
