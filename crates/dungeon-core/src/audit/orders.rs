//! Counts the orders in which wins first enter the cells that act once.
//!
//! It is a depth-first search over the beginnings of orders. Each beginning comes with all the
//! knights who have kept to it. They walk as far as they can without entering a new such cell, and
//! each move that does enter one gives a longer beginning. That is followed only if one of its
//! knights can still win, so every branch ends in an order, and the search stops at the hundredth.

use std::collections::{BTreeMap, HashSet, VecDeque};

use rustc_hash::FxHashMap;

use super::Audit;
use crate::game::{Label, Ledger};
use crate::solve::{Budget, WinTest};
use crate::{Position, SolveError};

type Order = Vec<Position>;

/// Beginnings of orders, each with the knights who have just completed it.
type Beginnings = BTreeMap<Order, Vec<Label>>;

pub(super) fn count(
    ledger: &Ledger,
    health: i64,
    budget: &mut Budget,
) -> Result<usize, SolveError> {
    let mut first = Beginnings::new();
    for knight in ledger.starting_knights() {
        if let Some(label) = knight.label(health) {
            first.entry(new_cells(ledger, &[], &[knight.at])).or_default().push(label);
        }
    }
    let mut test = WinTest::new(ledger, budget)?;
    let mut pending: Vec<_> = first.into_iter().collect();
    // One move can enter several cells, so two branches can end in the same order.
    let mut orders = HashSet::new();
    while orders.len() < Audit::MOST_ORDERS
        && let Some((order, knights)) = pending.pop()
    {
        if !any_can_win(&knights, &mut test, budget)? {
            continue;
        }
        let (has_won, longer) = walk(ledger, &order, knights, budget)?;
        pending.extend(longer);
        if has_won {
            orders.insert(order);
        }
    }
    Ok(orders.len())
}

fn any_can_win(
    knights: &[Label],
    test: &mut WinTest,
    budget: &mut Budget,
) -> Result<bool, SolveError> {
    let mut healthiest_first = knights.to_vec();
    healthiest_first.sort_by_key(|knight| std::cmp::Reverse(knight.health));
    for knight in healthiest_first {
        if test.can_win(knight, budget)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether one of the knights wins without adding to the order, and the ways in which they can add
/// to it.
fn walk(
    ledger: &Ledger,
    order: &[Position],
    knights: Vec<Label>,
    budget: &mut Budget,
) -> Result<(bool, Beginnings), SolveError> {
    let game = ledger.game;
    let mut has_won = false;
    let mut longer = Beginnings::new();
    let mut most_health = FxHashMap::default();
    let mut queue = VecDeque::from(knights);
    while let Some(label) = queue.pop_front() {
        let knight = ledger.knight_of(&label);
        let known = most_health.entry(knight.exact_state()).or_insert(i64::MIN);
        if label.health <= *known {
            continue;
        }
        *known = label.health;
        has_won |= game.puzzle.is_goal(knight.at);
        for (by, _) in game.exits(knight.at) {
            let Some((after, trail)) = knight.with_trail(by) else { continue };
            let Some(next) = after.label(label.health) else { continue };
            match &new_cells(ledger, order, &trail)[..] {
                [] => queue.push_back(next),
                cells => longer.entry([order, cells].concat()).or_default().push(next),
            }
        }
        budget.spend(8)?;
    }
    Ok((has_won, longer))
}

/// The cells of a trail that act once and are not in the order yet, without repeats.
fn new_cells(ledger: &Ledger, order: &[Position], trail: &[Position]) -> Order {
    let game = ledger.game;
    let mut cells = Order::new();
    for at in trail {
        if game.acts_once(*at) && !order.contains(at) && !cells.contains(at) {
            cells.push(*at);
        }
    }
    cells
}
