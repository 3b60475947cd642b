//! Whether a game can still be won, for callers that ask this of many games of one level.
//!
//! Two searches take turns, with growing budgets. The general search is quick where much loot is
//! free, and A* is quick where many potions and monsters can be traded against each other. Each
//! answer is remembered, so a later game that dominates a won one, or is dominated by a lost one,
//! needs no search.

use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::search::WinFinder;
use super::shortest::{Query, shortest_from};
use crate::game::{BitMemory, Dominance, Knight, Label, Ledger, Relaxation, State};
use crate::solve::SolveError;
use crate::{Position, Route};

/// The moves that each search may try in its first turn.
const FIRST_TURN: usize = 20_000;

pub(crate) struct WinTest<'a> {
    ledger: &'a Ledger<'a>,
    search: WinFinder<'a>,
    /// It is made when A* first has a turn.
    relaxation: Option<Relaxation>,
    dominance: Dominance,
    won: FxHashMap<State, Vec<Label>>,
    lost: FxHashMap<State, Vec<Label>>,
}

impl<'a> WinTest<'a> {
    pub(crate) fn new(ledger: &'a Ledger<'a>, budget: &mut Budget) -> Result<Self, SolveError> {
        Ok(Self {
            ledger,
            search: WinFinder::new(ledger, budget)?,
            relaxation: None,
            dominance: Dominance::of(ledger, false),
            won: FxHashMap::default(),
            lost: FxHashMap::default(),
        })
    }

    /// Whether this knight has reached a goal, or can still reach one alive.
    pub(crate) fn can_win(
        &mut self,
        label: Label,
        budget: &mut Budget,
    ) -> Result<bool, SolveError> {
        let knight = self.ledger.knight_of(&label);
        let key = self.dominance.key(&label);
        let mut won = self.won.get(&key).into_iter().flatten();
        let mut lost = self.lost.get(&key).into_iter().flatten();
        if self.ledger.game.puzzle.is_goal(knight.at)
            || won.any(|winner| self.dominance.holds(&label, winner))
        {
            return Ok(true);
        }
        if lost.any(|loser| self.dominance.holds(loser, &label)) {
            return Ok(false);
        }
        let found = self.any_win(&[knight], label.health, budget)?;
        match &found {
            Some((_, route)) => self.remember_win(label, route),
            None => self.lost.entry(key).or_default().push(label),
        }
        Ok(found.is_some())
    }

    /// Any moves by which one of these knights wins on this health, and the cell on which he
    /// stands.
    pub(crate) fn any_win(
        &mut self,
        knights: &[Knight<BitMemory>],
        health: i64,
        budget: &mut Budget,
    ) -> Result<Option<(Position, Route)>, SolveError> {
        let query = Query { takes_any_win: true, ..Query::on(health) };
        let mut turn = FIRST_TURN;
        loop {
            let is_last = turn >= budget.left();
            if let Some(found) =
                budget.try_within(turn, |budget| self.search.any_win(knights, health, budget))?
            {
                return Ok(found);
            }
            let relaxation = match &mut self.relaxation {
                Some(known) => known,
                empty => empty.insert(Relaxation::of(self.ledger, None, &mut budget.poll)?),
            };
            if let Some(found) = budget
                .try_within(turn, |budget| shortest_from(knights, relaxation, query, budget))?
            {
                return Ok(found);
            }
            if is_last {
                return Err(SolveError::TooManyToTry);
            }
            turn *= 4;
        }
    }

    /// Notes that a knight wins by this route, and so does each knight along it.
    pub(crate) fn remember_win(&mut self, mut label: Label, route: &Route) {
        for &by in route.moves() {
            self.won.entry(self.dominance.key(&label)).or_default().push(label);
            label = self.ledger.after_move(&label, by).expect("the route wins");
        }
    }
}
