//! Explains why a puzzle has no route, where one cause is enough.
//!
//! It asks ever stricter questions. Can the goal be reached with every door open? With all the
//! items that can be found, and none ever spent? If both succeed, it lifts one rule at a time, and
//! blames the one whose removal gives a route.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};

use fixedbitset::FixedBitSet;

use crate::game::{Game, Knight, Memory, Refusal};
use crate::{Items, Moves, Never, Object, Position, Puzzle, Rule};

impl Puzzle {
    /// For a puzzle that has no route, the reason in words, if one cause explains it.
    pub fn obstacle(&self) -> Option<String> {
        if self.flood(true).is_err() {
            let reaches_goal = |freer: Self| freer.flood(true).is_ok();
            let takes_four = self.moves() == Moves::RIGHT_DOWN
                && self.clone().with([Rule::Moves(Some(Moves::FOUR))]).is_ok_and(reaches_goal);
            let why = if takes_four {
                r#"only right and down are allowed, and reaching the goal needs `moves: "four"`"#
            } else {
                "walls, or the moves that are allowed, cut off the goal"
            };
            return Some(why.to_owned());
        }
        if let Err(Some((door, found))) = self.flood(false) {
            let (item, count) = lack(door, &found)?;
            let have = found.get(item).map_or("none".to_owned(), |count| format!("only {count}"));
            return Some(format!("{} asks for {count} {item}, and {have} can be reached", door.at));
        }
        let is_cause = |rule| self.clone().with([rule]).is_ok_and(|freer| freer.has_route());
        if let Some(cap) = self.max_health()
            && is_cause(Rule::MaxHealth(None))
        {
            return Some(format!("every route needs more than the `max_health` of {cap}"));
        }
        if let Some(most) = self.max_moves()
            && is_cause(Rule::MaxMoves(None))
        {
            return Some(format!("every route is longer than the `max_moves` of {most}"));
        }
        let trades = self.objects().iter().flat_map(Object::trade);
        let spent: BTreeSet<&str> =
            trades.filter(|&(_, change)| change < 0).map(|(item, _)| item).collect();
        let scarce = spent.into_iter().find(|item| {
            Game::of(self).without_spending(item).is_some_and(|freer| freer.has_route())
        })?;
        Some(format!("every route spends more {scarce} than he can find"))
    }

    fn has_route(&self) -> bool {
        let harmless = self.max_health().is_none().then(|| Game::of(self).harmless()).flatten();
        harmless.as_ref().unwrap_or(self).best_route(&Never).is_ok_and(|found| found.is_some())
    }

    /// A flood fill from the starts, with every item found so far. If it meets no goal, it fails
    /// with a door that stayed shut and the items that were found.
    fn flood(&self, opens_all: bool) -> Result<(), Option<(&Object, Items)>> {
        let game = Game::of(self);
        let grid = self.grid();
        let memory = AllFound { opens_all, ..AllFound::default() };
        let may_stop = |object: &Object| object.is_door() || object.other_cells().next().is_some();
        let may_stop = self.objects().iter().any(may_stop);
        let mut seen = FixedBitSet::with_capacity(grid.cells().len());
        let mut shut = Vec::new();
        let mut open = self.starts();
        open.retain(|&start| game.begin(start, &memory).is_ok());
        let mut looted = 0;
        while let Some(at) = open.pop() {
            if self.is_goal(at) {
                return Ok(());
            } else if !seen.put(grid.index_of(at)) {
                for (by, _) in game.exits(at) {
                    let mut knight = Knight::on(at, 0, &memory);
                    match game.step_ignoring_ends(&mut knight, by) {
                        Ok(()) => open.push(knight.at),
                        Err(Refusal::Locked(door)) => shut.push((at, door)),
                        Err(_) => {}
                    }
                    // A door or a cell that changes could end a slide anywhere.
                    open.extend(memory.passed.borrow_mut().drain(..).filter(|_| may_stop));
                }
            }
            // If new items have been found, the doors are tried again.
            let now_looted = memory.looted.borrow().len();
            if open.is_empty() && now_looted > looted {
                looted = now_looted;
                for (from, _) in shut.drain(..) {
                    seen.remove(grid.index_of(from));
                    open.push(from);
                }
            }
        }
        Err(shut.first().and_then(|&(_, door)| Some((self.object_at(door)?, memory.found.take()))))
    }
}

/// A memory that holds every item found anywhere, and never spends any.
#[derive(Default)]
struct AllFound {
    opens_all: bool,
    looted: RefCell<HashSet<Position>>,
    found: RefCell<Items>,
    /// The cells of the last move that he would stay on, if their next step were refused.
    passed: RefCell<Vec<Position>>,
}

impl Memory for &AllFound {
    const SEES_CHANGES: bool = false;

    fn use_up(&mut self, at: Position, object: Option<&Object>) {
        let Some(object) = object else { return };
        if object.may_leave_him_here() {
            self.passed.borrow_mut().push(at);
        }
        if self.looted.borrow_mut().insert(at) {
            for (item, count) in object.trade().filter(|&(_, count)| count > 0) {
                *self.found.borrow_mut().entry(item.to_owned()).or_default() += count;
            }
        }
    }

    fn toggle(&mut self, item: &str) {
        self.found.borrow_mut().insert(item.to_owned(), 1);
    }

    fn count(&self, item: &str) -> i64 {
        if self.opens_all { i64::MAX } else { self.found.borrow().get(item).copied().unwrap_or(0) }
    }
}

/// Something that a door asks for, and that has not been found.
fn lack<'a>(door: &'a Object, found: &Items) -> Option<(&'a String, &'a i64)> {
    door.needs.iter().chain(&door.takes).find(|&(item, count)| found.get(item) < Some(count))
}
