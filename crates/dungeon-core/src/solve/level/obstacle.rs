//! Why there is no route, where that is simple.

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
            let takes_four = self.moves() == Moves::RightDown
                && self.clone().with([Rule::Moves(Some(Moves::Four))]).is_ok_and(reaches_goal);
            let why = if takes_four {
                r#"only right and down are allowed, and the goal takes `moves: "four"`"#
            } else {
                "walls, or the moves that are allowed, shut the goal off"
            };
            return Some(why.to_owned());
        }
        if let Err(Some((door, found))) = self.flood(false) {
            let (item, count) = lack(door, &found)?;
            let have = found.get(item).map_or("none".to_owned(), |count| format!("only {count}"));
            return Some(format!("{} asks for {count} {item}, and {have} can be reached", door.at));
        }
        // Whatever gives it a route when it is lifted is the cause.
        let lifted = |rule| self.clone().with([rule]).ok();
        let rules = [
            self.max_health().map(|cap| {
                (
                    lifted(Rule::MaxHealth(None)),
                    format!("takes more than the `max_health` of {cap}"),
                )
            }),
            self.max_moves().map(|most| {
                (lifted(Rule::MaxMoves(None)), format!("is longer than the `max_moves` of {most}"))
            }),
        ];
        let trades = self.objects().iter().flat_map(Object::trade);
        let spent =
            BTreeSet::from_iter(trades.filter(|&(_, change)| change < 0).map(|(item, _)| item));
        let items = spent.into_iter().map(|item| {
            (Game::of(self).sparing(item), format!("spends more {item} than he can find"))
        });
        let mut causes = rules.into_iter().flatten().chain(items);
        causes
            .find(|(freer, _)| freer.as_ref().is_some_and(Self::has_route))
            .map(|(_, why)| format!("every way {why}"))
    }

    fn has_route(&self) -> bool {
        let harmless = self.max_health().is_none().then(|| Game::of(self).harmless()).flatten();
        harmless.as_ref().unwrap_or(self).best_route(&Never).is_ok_and(|found| found.is_some())
    }

    /// Spreads from the starts with all that has been found, until it meets a goal. If it meets
    /// none, it fails with a door that stayed shut, and what was found.
    fn flood(&self, opens_all: bool) -> Result<(), Option<(&Object, Items)>> {
        let (game, grid) = (Game::of(self), self.grid());
        let hoard = Hoard { opens_all, ..Hoard::default() };
        let may_stop = |object: &Object| object.is_door() || object.other_cells().next().is_some();
        let may_stop = self.objects().iter().any(may_stop);
        let mut seen = FixedBitSet::with_capacity(grid.cells().len());
        let (mut open, mut shut) = (Vec::new(), Vec::new());
        open.extend(
            self.starts()
                .into_iter()
                .flat_map(|start| game.begin(start, &hoard))
                .map(|knight| knight.at),
        );
        let mut looted = 0;
        while let Some(at) = open.pop() {
            if self.is_goal(at) {
                return Ok(());
            } else if !seen.put(grid.index_of(at)) {
                for (by, _) in game.exits(at) {
                    let mut knight = Knight::on(at, 0, &hoard);
                    match game.roam(&mut knight, by) {
                        Ok(()) => open.push(knight.at),
                        Err(Refusal::Locked(door)) => shut.push((at, door)),
                        Err(_) => {}
                    }
                    // A door or a cell that changes could end a slide anywhere.
                    open.extend(hoard.passed.borrow_mut().drain(..).filter(|_| may_stop));
                }
            }
            // With what is new, he tries the doors again.
            if open.is_empty()
                && std::mem::replace(&mut looted, hoard.looted.borrow().len()) < looted
            {
                open.extend(shut.drain(..).map(|(from, _)| from));
                open.iter().for_each(|&from| seen.remove(grid.index_of(from)));
            }
        }
        Err(shut.first().and_then(|&(_, door)| Some((self.object_at(door)?, hoard.found.take()))))
    }
}

/// All that has been found anywhere, of which nothing is ever spent.
#[derive(Default)]
struct Hoard {
    opens_all: bool,
    looted: RefCell<HashSet<Position>>,
    found: RefCell<Items>,
    /// The cells of the last move that he would stay on, if their next step were refused.
    passed: RefCell<Vec<Position>>,
}

impl Memory for &Hoard {
    const SEES_CHANGES: bool = false;

    fn use_up(&mut self, at: Position, object: Option<&Object>) {
        let trade = object
            .filter(|_| self.looted.borrow_mut().insert(at))
            .into_iter()
            .flat_map(Object::trade);
        self.passed
            .borrow_mut()
            .extend(object.filter(|object| object.may_leave_him_here()).map(|_| at));
        for (item, count) in trade.filter(|&(_, count)| count > 0) {
            *self.found.borrow_mut().entry(item.to_owned()).or_default() += count;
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
