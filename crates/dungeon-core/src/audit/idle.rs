//! Which pieces of a level make no difference to its least health or its par.
//!
//! A piece is tested by making it floor, and asking four questions of the plainer level: can it be
//! won in par moves, in fewer, on the least health, and on less? Most need no search. A route that
//! won before often still wins, which answers the first and the third. Removing a potion cannot
//! make a level easier, which answers the other two.

use crate::game::Game;
use crate::solve::{Budget, Query, WinTest, ledger, shortest_win};
use crate::{Cell, Position, Puzzle, Replay, Route, Rule, SolveError};

/// A start, and a route from it.
type Win = (Position, Route);

/// What a level must keep, if a piece of it is to count as idle.
pub(super) struct Baseline {
    /// The health on which the par is measured.
    health: i64,
    least_health: i64,
    par: usize,
    /// The routes to try first for a win in par moves, and for a win on the least health. Each is
    /// replaced whenever a search finds another.
    win_in_par: Win,
    win_on_least: Win,
}

impl Baseline {
    pub(super) fn new(shortest: &Replay, health: i64, least_health: i64) -> Self {
        let win = (shortest.start(), shortest.route().clone());
        Self {
            health,
            least_health,
            par: shortest.length(),
            win_in_par: win.clone(),
            win_on_least: win,
        }
    }

    pub(super) fn idle_pieces(
        &mut self,
        level: &Puzzle,
        budget: &mut Budget,
    ) -> Result<Vec<Position>, SolveError> {
        let mut idle = Vec::new();
        for at in pieces(level) {
            if self.without_idle_piece(level, at, budget)?.is_some() {
                idle.push(at);
            }
        }
        Ok(idle)
    }

    /// Removing one piece can leave an earlier one idle, so this goes round until nothing changes.
    pub(super) fn prune(
        &mut self,
        mut level: Puzzle,
        budget: &mut Budget,
    ) -> Result<Puzzle, SolveError> {
        loop {
            let mut has_changed = false;
            for at in pieces(&level) {
                if let Some(plainer) = self.without_idle_piece(&level, at, budget)? {
                    level = plainer;
                    has_changed = true;
                }
            }
            if !has_changed {
                return Ok(level);
            }
        }
    }

    /// The level with floor in place of a piece, if that piece is idle.
    fn without_idle_piece(
        &mut self,
        level: &Puzzle,
        at: Position,
        budget: &mut Budget,
    ) -> Result<Option<Puzzle>, SolveError> {
        // The work of copying the level and replaying a route. Copying a cell is cheaper than a
        // move.
        budget.spend(level.grid().cells().len() / 16 + level.objects().len() + self.par)?;
        let is_potion = level.object_at(at).is_none() && Game::of(level).may_heal(at);
        let plainer = with_floor_at(level, at);
        let is_idle = self.keeps_least_health(&plainer, !is_potion, budget)?
            && self.keeps_par(&plainer, !is_potion, budget)?;
        Ok(is_idle.then_some(plainer))
    }

    fn keeps_least_health(
        &mut self,
        level: &Puzzle,
        may_be_easier: bool,
        budget: &mut Budget,
    ) -> Result<bool, SolveError> {
        let is_lowest_possible = level.floor().is_some_and(|lowest| self.least_health <= lowest);
        let may_need_less = may_be_easier && !is_lowest_possible;
        let need = health_needed(level, &self.win_on_least);
        let is_enough = match need {
            Some(need) if need < self.least_health => return Ok(false),
            need => need == Some(self.least_health),
        };
        if is_enough && !may_need_less {
            return Ok(true);
        }

        let ledger = ledger(Game::of(level))?;
        let knights = ledger.starting_knights();
        let mut search = WinTest::new(&ledger, budget)?;
        if !is_enough {
            let Some(win) = search.any_win(&knights, self.least_health, budget)? else {
                return Ok(false);
            };
            self.win_on_least = win;
        }
        Ok(!may_need_less || search.any_win(&knights, self.least_health - 1, budget)?.is_none())
    }

    fn keeps_par(
        &mut self,
        level: &Puzzle,
        may_be_easier: bool,
        budget: &mut Budget,
    ) -> Result<bool, SolveError> {
        let still_wins =
            health_needed(level, &self.win_in_par).is_some_and(|need| need <= self.health);
        if still_wins && (!may_be_easier || self.par == 0) {
            return Ok(true);
        }
        let most_moves = if still_wins { self.par - 1 } else { self.par };
        let query = Query { most_moves, ..Query::on(self.health) };
        match shortest_win(&ledger(Game::of(level))?, query, budget)? {
            Some(win) if win.1.moves().len() == self.par => {
                self.win_in_par = win;
                Ok(true)
            }
            Some(_) => Ok(false),
            None => Ok(still_wins),
        }
    }
}

/// The least health on which a route wins a level, if it does on any.
fn health_needed(level: &Puzzle, (start, route): &Win) -> Option<i64> {
    let replay = level.replay_from(*start, route.clone()).ok()?;
    replay.min_health().filter(|_| replay.reached_goal())
}

/// The cells that have an object or a number, in reading order.
fn pieces(level: &Puzzle) -> Vec<Position> {
    let open = level.grid().positions(|cell| !cell.is_wall());
    open.filter(|&at| level.grid()[at] != Cell::ZERO || level.object_at(at).is_some()).collect()
}

fn with_floor_at(level: &Puzzle, at: Position) -> Puzzle {
    let mut plainer = level.clone();
    plainer.renumber(at, Cell::ZERO);
    if level.object_at(at).is_none() {
        return plainer;
    }
    let others = level.objects().iter().filter(|object| object.at != at).cloned().collect();
    plainer.with([Rule::Objects(others)]).expect("no rule calls for an object")
}
