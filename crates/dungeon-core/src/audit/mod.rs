//! What a designer asks of a level: has it one solution, an idle piece, or a way round its mechanic?

mod games;

use self::games::Games;
use crate::game::Game;
use crate::solve::{Budget, ledger, shortest};
use crate::{Cell, Change, Interrupt, Position, Puzzle, Replay, Route, Rule, SolveError};

/// In moves tried: a few seconds.
const BUDGET: usize = 60_000_000;

/// A level as it plays on its `health` rule, or else on the least health. All of it is exact.
///
/// ```
/// use dungeon_core::{Grid, Never, Position, Puzzle};
///
/// let audit = Puzzle::from(Grid::from_numbers([[-1, -9], [0, 0]])?).audit(&Never)?;
/// assert_eq!((audit.health(), audit.par(), audit.pitfalls()), (2, 2, 0));
/// assert!(audit.idle().contains(&Position::new(0, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Audit {
    shortest: Replay,
    orders: usize,
    idle: Vec<Position>,
    skippable: Vec<char>,
    pitfalls: usize,
}

/// Why a level cannot be audited.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum AuditError {
    #[error("this level cannot be won: {why}")]
    NoRoute { why: String },
    #[error("this level cannot be won on its `health` of {health}: it takes {least}")]
    TooLittleHealth { health: i64, least: i64 },
    #[error(transparent)]
    Solve(#[from] SolveError),
}

impl Audit {
    /// Orders are counted no further.
    pub const MOST_ORDERS: usize = 100;

    /// The health that it is played on.
    pub fn health(&self) -> i64 {
        self.shortest.starting_health().unwrap_or_default()
    }

    /// A shortest winning route.
    pub fn shortest(&self) -> &Replay {
        &self.shortest
    }

    /// The number of its moves.
    pub fn par(&self) -> usize {
        self.shortest.length()
    }

    /// In how many orders winning routes first enter the cells that give, take, become or can heal.
    pub fn orders(&self) -> usize {
        self.orders
    }

    /// The objects and numbers that could each be plain floor, with the same least health and par.
    pub fn idle(&self) -> &[Position] {
        &self.idle
    }

    /// The symbols for which some winning route enters no cell that has the symbol.
    pub fn skippable(&self) -> &[char] {
        &self.skippable
    }

    /// At how many moves of the shortest route he could make one that he survives, but cannot win after.
    pub fn pitfalls(&self) -> usize {
        self.pitfalls
    }
}

impl Puzzle {
    /// Audits a level that has health, or refuses one that has too many states.
    pub fn audit(&self, interrupt: &dyn Interrupt) -> Result<Audit, AuditError> {
        let (mut standard, (start, route)) = Standard::of(self, interrupt)?;
        let (health, ledger) = (standard.health, ledger(Game::of(self))?);
        let games = Games::explore(&ledger, health, &mut standard.budget)?;
        let (orders, pitfalls) =
            (games.orders(&mut standard.budget)?, games.pitfalls(start, &route));
        let mut symbols =
            Vec::from_iter(self.objects().iter().filter_map(|object| self.symbol_at(object.at)));
        symbols.sort_unstable();
        symbols.dedup();
        let (mut skippable, mut idle) = (Vec::new(), Vec::new());
        for symbol in symbols {
            skippable.extend(games.is_won_without(symbol, &mut standard.budget)?.then_some(symbol));
        }
        for at in self.pieces() {
            idle.extend(standard.is_met_by(&self.floored(at))?.then_some(at));
        }
        let played = self.clone().with([Rule::Health(Some(health))]).expect("it is within any cap");
        Ok(Audit {
            shortest: Replay::of_legal_from(&played, start, route),
            orders,
            idle,
            skippable,
            pitfalls,
        })
    }

    /// This level with its first [idle](Audit::idle) piece made floor, again and again, until none is idle.
    pub fn pruned(&self, interrupt: &dyn Interrupt) -> Result<Self, AuditError> {
        let (mut standard, mut level) = (Standard::of(self, interrupt)?.0, self.clone());
        'again: loop {
            for at in level.pieces() {
                let plainer = level.floored(at);
                if standard.is_met_by(&plainer)? {
                    level = plainer;
                    continue 'again;
                }
            }
            return Ok(level);
        }
    }

    /// In reading order.
    fn pieces(&self) -> Vec<Position> {
        let open = self.grid().positions(|cell| !cell.is_wall());
        open.filter(|&at| self.grid()[at] != Cell::ZERO || self.object_at(at).is_some()).collect()
    }

    fn floored(&self, at: Position) -> Self {
        let mut level = self.clone();
        level.renumber(at, Cell::ZERO);
        let others = || {
            Change::Objects(
                self.objects().iter().filter(|object| object.at != at).cloned().collect(),
            )
        };
        let change = self.object_at(at).map(|_| others());
        level.changed(change.as_slice()).expect("no rule calls for an object")
    }
}

/// What a level must keep, if a piece of it is to count as idle.
struct Standard<'a> {
    least: i64,
    health: i64,
    par: usize,
    budget: Budget<'a>,
    interrupt: &'a dyn Interrupt,
}

impl<'a> Standard<'a> {
    /// With a shortest winning route.
    fn of(
        level: &Puzzle,
        interrupt: &'a dyn Interrupt,
    ) -> Result<(Self, (Position, Route)), AuditError> {
        let why = || level.obstacle().unwrap_or("no route reaches the goal".to_owned());
        let least =
            level.min_health(interrupt)?.ok_or_else(|| AuditError::NoRoute { why: why() })?;
        let (health, mut budget) =
            (level.health().unwrap_or(least), Budget::new(BUDGET, interrupt));
        if health < least {
            return Err(AuditError::TooLittleHealth { health, least });
        }
        let found =
            shortest(&ledger(Game::of(level))?.beginners(), health, usize::MAX, &mut budget)?;
        let found = found.expect("the health is enough");
        Ok((Self { least, health, par: found.1.moves().len(), budget, interrupt }, found))
    }

    fn is_met_by(&mut self, level: &Puzzle) -> Result<bool, SolveError> {
        self.budget.spend(level.grid().cells().len(), 0)?;
        let found = shortest(
            &ledger(Game::of(level))?.beginners(),
            self.health,
            self.par,
            &mut self.budget,
        )?;
        Ok(found.is_some_and(|(_, route)| route.moves().len() == self.par)
            && level.min_health(self.interrupt)? == Some(self.least))
    }
}
