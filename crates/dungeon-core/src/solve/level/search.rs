//! The general search, which is exact under every rule.
//!
//! On a given health, the healthier of two knights who stand on one cell and have used up the same
//! cells is better for every way onward, unless he has fewer moves left. So one pass tells whether
//! a health is enough, and the least one is found by bisection. A pass goes through the sets of
//! used cells, the smaller first, and within a set it takes the healthiest knight first.
//!
//! # Complexity
//! Each cell that acts once can double the sets, so the work is held to a budget.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::ControlFlow;

use super::legs::Legs;
use crate::game::{Game, Knight, Ledger, Used};
use crate::interrupt::InterruptPoll;
use crate::moves::Sweep;
use crate::solve::{SolveError, filled};
use crate::{Interrupt, Position, Puzzle, Replay, Route};

/// In legs tried, of which an entry into a cell counts as several.
const BUDGET: usize = 1_000_000_000;
const ENTRY_WORK: usize = 32;
/// These hold the memory to a few hundred megabytes.
const MOST_ENTRIES: usize = 16_000_000;
const MOST_SETS: usize = 1_000_000;

const NOWHERE: u32 = u32::MAX;

/// A knight on a cell, or about to enter one. Without health, he has the total's negative.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Visit {
    health: i64,
    moves: Reverse<u32>,
    cell: u32,
    /// His last entry so far.
    entry: u32,
    /// The move that he is about to make, and from where. With none, he is about to begin.
    last: Option<(u32, crate::Move)>,
}

struct Entry {
    before: u32,
    last: Option<(u32, crate::Move)>,
    /// Where that left him.
    standing: u32,
}

/// What is known of a cell, within one set.
#[derive(Clone, Copy)]
struct Mark {
    set: u32,
    best_offer: (i64, Reverse<u32>),
    fewest_moves: u32,
}

/// The state of one pass, on one health.
#[derive(Default)]
struct Pass {
    sweep: Option<Sweep>,
    is_limited: bool,
    can_gain: bool,
    queue: BinaryHeap<(Reverse<(isize, isize)>, Visit)>,
    entries: Vec<Entry>,
    /// The knights who have just used up a cell, by the size of their set and its bits.
    waiting: BTreeMap<(u32, u128), Vec<Visit>>,
    arrival: Option<Visit>,
}

struct Search<'a> {
    game: Game<'a>,
    ledger: &'a Ledger<'a>,
    legs: Legs<'a>,
    marks: Vec<Mark>,
    sets_seen: u32,
    work: usize,
}

pub(in crate::solve) fn best(
    puzzle: &Puzzle,
    poll: &mut InterruptPoll,
) -> Result<Option<Replay>, SolveError> {
    let game = Game::of(puzzle);
    let ledger = &super::ledger(game)?;
    let mut search = Search::new(game, ledger, poll)?;
    let ample = puzzle.floor().map_or(0, |_| game.scoring.cap);
    // If health only falls, the healthiest arrival also needs the least.
    let Some(mut least) = puzzle.floor().filter(|_| game.has_gains()) else {
        return search.route(ample, false, poll);
    };
    let Some(mut best) = search.route(ample, true, poll)? else { return Ok(None) };
    let (mut was_close, mut most_work) = (false, search.work);
    while least < best.value() {
        // A pass that fails only after long work was close, and then the route in hand is often
        // the best, which one more pass can prove.
        let health = if was_close { best.value() - 1 } else { least.midpoint(best.value()) };
        let work_before = search.work;
        let found = search.route(health, true, poll)?;
        most_work = most_work.max(search.work - work_before);
        was_close = found.is_none() && 4 * (search.work - work_before) > most_work;
        match found {
            Some(better) => best = better,
            None => least = health + 1,
        }
    }
    Ok(Some(best))
}

impl Replay {
    /// Moves by which the knight still reaches a goal alive from here, if any do.
    pub fn winning_moves(&self, interrupt: &dyn Interrupt) -> Result<Option<Route>, SolveError> {
        let (game, poll) = (Game::of(self.puzzle()), &mut InterruptPoll::new(interrupt));
        if self.reached_goal() || !self.survived() {
            return Ok(self.survived().then(Route::default));
        }
        let ledger = &super::ledger(game)?;
        let mut knight = game.begin(self.start(), ledger.used(0)).expect("it was followed");
        for &by in self.route().moves() {
            game.step(&mut knight, by).expect("it was followed");
        }
        let health = self.health().unwrap_or(0);
        let found = Search::new(game, ledger, poll)?.pass(Some(knight), health, true, poll)?;
        Ok(found.map(|(_, route)| route))
    }
}

impl<'a> Search<'a> {
    fn new(
        game: Game<'a>,
        ledger: &'a Ledger<'a>,
        poll: &mut InterruptPoll,
    ) -> Result<Self, SolveError> {
        let legs = Legs::new(game, ledger);
        let marks = filled(legs.doors(), Mark::fresh(0), poll)?;
        Ok(Self { game, ledger, legs, marks, sets_seen: 0, work: 0 })
    }

    fn route(
        &mut self,
        health: i64,
        any: bool,
        poll: &mut InterruptPoll,
    ) -> Result<Option<Replay>, SolveError> {
        let found = self.pass(None, health, any, poll)?;
        Ok(found.map(|(start, route)| Replay::of_legal_from(self.game.puzzle, start, route)))
    }

    /// A route that survives on `health`, from a start or for a knight who is `under_way`: the
    /// first that is found if `any` will do, or else the one that ends healthiest.
    fn pass(
        &mut self,
        under_way: Option<Knight<Used>>,
        health: i64,
        any: bool,
        poll: &mut InterruptPoll,
    ) -> Result<Option<(Position, Route)>, SolveError> {
        let mut pass = Pass::new(self.game, under_way, health);
        while let Some(((_, used), standing)) = pass.waiting.pop_first() {
            if self.go_through_set(&mut pass, used, standing, any, poll)?.is_break() {
                break;
            }
        }
        pass.arrival.map(|arrival| self.retrace(&pass.entries, arrival.entry, poll)).transpose()
    }

    /// Takes the knights who have `used` these cells as far as they go without using another.
    fn go_through_set(
        &mut self,
        pass: &mut Pass,
        used: u128,
        mut standing: Vec<Visit>,
        any: bool,
        poll: &mut InterruptPoll,
    ) -> Result<ControlFlow<()>, SolveError> {
        self.sets_seen += 1;
        // The healthiest go first, so that few offers are bettered. Nobody gains by walking back
        // to where a healthier knight stands, unless it teleports.
        standing.sort_unstable_by(|a, b| b.cmp(a));
        for from in &standing {
            if pass.sweep.is_none() && !teleports(self.game.puzzle, from.cell) {
                let mark = self.marks[from.cell as usize].renewed(self.sets_seen);
                mark.best_offer = mark.best_offer.max((from.health, from.moves));
            }
        }
        standing.into_iter().try_for_each(|from| self.offer_legs(pass, from, poll))?;

        while let Some((_, visit)) = pass.queue.pop() {
            self.work += ENTRY_WORK;
            poll.advance(ENTRY_WORK)?;
            let Some((landed, knight)) = self.enter(pass, used, visit) else { continue };
            let bits = knight.memory.bits;
            if self.game.puzzle.is_goal(knight.at) {
                let is_better =
                    |best: &Visit| (best.health, best.moves) >= (landed.health, landed.moves);
                pass.arrival = pass.arrival.filter(is_better).or(Some(landed));
                if any {
                    return Ok(ControlFlow::Break(()));
                }
            } else if bits == used {
                self.offer_legs(pass, landed, poll)?;
            } else {
                pass.waiting.entry((bits.count_ones(), bits)).or_default().push(landed);
            }
            self.keep_budget(pass)?;
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Queues each leg from a cell that he survives, unless another knight has done better.
    #[inline]
    fn offer_legs(
        &mut self,
        pass: &mut Pass,
        from: Visit,
        poll: &mut InterruptPoll,
    ) -> Result<(), SolveError> {
        let puzzle = self.game.puzzle;
        let legs = self.legs.leaving(from.cell, poll)?;
        self.work += legs.len();
        for leg in legs {
            let (health, moves) = (from.health - leg.cost, Reverse(from.moves.0 + leg.moves));
            let mark = self.marks[leg.door as usize].renewed(self.sets_seen);
            let is_outdone = (health, moves) <= mark.best_offer
                && !(pass.is_limited && moves > mark.best_offer.1);
            if !is_outdone
                && puzzle.floor() <= Some(health)
                && puzzle.allows_length(moves.0 as usize + 1)
            {
                mark.best_offer = mark.best_offer.max((health, moves));
                pass.push(
                    puzzle,
                    Visit { health, moves, cell: leg.door, last: Some((leg.from, leg.by)), ..from },
                );
            }
        }
        Ok(())
    }

    /// The knight once he has entered the cell, unless he cannot, or need not.
    #[inline]
    fn enter(
        &mut self,
        pass: &mut Pass,
        used: u128,
        visit: Visit,
    ) -> Option<(Visit, Knight<Used<'a>>)> {
        let (game, grid) = (self.game, self.game.puzzle.grid());
        let mark = self.marks[visit.cell as usize].renewed(self.sets_seen);
        let moves = if pass.is_limited { visit.moves.0 } else { 0 };
        let is_hopeless =
            !pass.can_gain && pass.arrival.is_some_and(|best| visit.health < best.health);
        if moves >= mark.fewest_moves || is_hopeless {
            return None;
        }
        mark.fewest_moves = if visit.last.is_some() { moves } else { mark.fewest_moves };
        let knight = match visit.last {
            Some((from, by)) => {
                let at = grid.position_of(from as usize);
                let mut knight = Knight::on(at, visit.moves.0 as usize, self.ledger.used(used));
                game.step(&mut knight, by).ok().map(|()| knight)?
            }
            None => {
                game.begin(grid.position_of(visit.cell as usize), self.ledger.used(used)).ok()?
            }
        };
        if !knight.damage.spares(visit.health, game.scoring) {
            return None;
        }
        let landed = Visit {
            health: knight.damage.after(visit.health, game.scoring),
            cell: grid.index_of(knight.at) as u32,
            entry: pass.entries.len() as u32,
            moves: Reverse(knight.moves as u32),
            ..visit
        };
        pass.entries.push(Entry { before: visit.entry, last: visit.last, standing: landed.cell });
        Some((landed, knight))
    }

    fn keep_budget(&self, pass: &Pass) -> Result<(), SolveError> {
        if self.work <= BUDGET
            && pass.entries.len() <= MOST_ENTRIES
            && pass.waiting.len() <= MOST_SETS
        {
            return Ok(());
        }
        Err(match self.ledger.cells.len() {
            0 => SolveError::TooManyWalks { budget: MOST_ENTRIES },
            cells => SolveError::TooManyStates { cells },
        })
    }

    fn retrace(
        &self,
        entries: &[Entry],
        last: u32,
        poll: &mut InterruptPoll,
    ) -> Result<(Position, Route), SolveError> {
        let (mut entry, mut moves) = (&entries[last as usize], Vec::new());
        while let Some((before, (from, by))) = entries.get(entry.before as usize).zip(entry.last) {
            moves.push(by);
            moves.extend(self.legs.walk_back(before.standing, from, poll)?);
            entry = before;
        }
        let start = self.game.puzzle.grid().position_of(entry.standing as usize);
        Ok((start, moves.into_iter().rev().collect()))
    }
}

impl Pass {
    fn new(game: Game, under_way: Option<Knight<Used>>, health: i64) -> Self {
        let puzzle = game.puzzle;
        let mut pass = Self {
            sweep: puzzle.sweep(),
            is_limited: puzzle.max_moves().is_some(),
            can_gain: game.has_gains(),
            ..Self::default()
        };
        let visit = |at, moves, entry| Visit {
            health,
            moves: Reverse(moves as u32),
            cell: puzzle.grid().index_of(at) as u32,
            entry,
            last: None,
        };
        if let Some(Knight { at, moves, memory: Used { bits, .. }, .. }) = under_way {
            let visit = visit(at, moves, 0);
            pass.entries.push(Entry { before: NOWHERE, last: None, standing: visit.cell });
            pass.waiting.insert((bits.count_ones(), bits), vec![visit]);
        } else {
            puzzle.starts().into_iter().for_each(|at| pass.push(puzzle, visit(at, 0, NOWHERE)));
            pass.waiting.insert((0, 0), Vec::new());
        }
        pass
    }

    /// Where no route comes back, cells may gain, and so they are taken in their order.
    #[inline]
    fn push(&mut self, puzzle: &Puzzle, visit: Visit) {
        let rank =
            self.sweep.map(|sweep| puzzle.grid().position_of(visit.cell as usize).rank(sweep));
        self.queue.push((Reverse(rank.unwrap_or_default()), visit));
    }
}

fn teleports(puzzle: &Puzzle, cell: u32) -> bool {
    let object = puzzle.object_at(puzzle.grid().position_of(cell as usize));
    object.is_some_and(crate::Object::sends_on)
}

impl Mark {
    fn fresh(set: u32) -> Self {
        Self { set, best_offer: (i64::MIN, Reverse(0)), fewest_moves: u32::MAX }
    }

    /// A mark from an earlier set says nothing.
    #[inline]
    fn renewed(&mut self, set: u32) -> &mut Self {
        if self.set != set {
            *self = Self::fresh(set);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, Distribution, Moves, Never, Problem, Random, Rule, Rules};

    fn any_puzzle(random: &mut Random) -> Option<Puzzle> {
        let (rows, cols) = (1 + random.below(4), 1 + random.below(5));
        let numbers = [&[-9, -4, -1, 0, 0, 6][..], &[0, 1], &[0, 1, 5, 9]][random.below(3)];
        let cells = numbers.repeat(3).into_iter().map(Cell::of).chain([Cell::WALL]);
        let cells = Distribution::choice(&cells.collect::<Vec<_>>()).ok()?;
        let grid = cells.grid(rows, cols, random, &Never).ok()?;
        let problem = Problem::ALL[random.below(3)];
        let mut anywhere = || Position::new(random.below(rows), random.below(cols));
        let mut rules = vec![
            Rule::Start(Some(anywhere())),
            Rule::Goal(Some(anywhere())),
            Rule::Moves(random.pick(&[Moves::RightDown, Moves::Four]).copied()),
            Rule::Floor(problem.has_health().then_some(0)),
            Rule::MaxMoves(Some(random.below(12) as u64)),
        ];
        rules.retain(|_| random.below(2) == 0);
        Puzzle::new(grid, Rules::new(problem).with(rules)).ok()
    }

    #[test]
    fn it_agrees_with_every_fast_solver() {
        let (random, poll) = (&mut Random::new(1), &mut InterruptPoll::new(&Never));
        let front = |routes: Vec<Replay>| -> Vec<_> {
            routes.iter().map(|found| (found.route().moves().len(), found.value())).collect()
        };
        for puzzle in std::iter::repeat_with(|| any_puzzle(random)).flatten().take(5000) {
            let value = best(&puzzle, poll).unwrap().map(|found| found.value());
            assert_eq!(puzzle.answer(&Never), Ok(value.into()), "{puzzle:?}");
            if let Ok(routes) = puzzle.tradeoff(&Never) {
                assert_eq!(
                    front(crate::solve::shorten(&puzzle, best, poll).unwrap()),
                    front(routes),
                    "{puzzle:?}"
                );
            }
        }
    }
}
