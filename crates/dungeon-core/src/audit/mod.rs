//! What a designer asks of a level: has it one solution, an idle piece, or a way round its
//! mechanic?
//!
//! Every finding is exact. Each is worked out when it is first asked for, by searches with a budget
//! of their own, so one that is too hard does not hide the others.

mod idle;
mod orders;

use std::sync::OnceLock;

use self::idle::Baseline;
use crate::game::Game;
use crate::solve::{Budget, Query, WinTest, ledger, shortest_win};
use crate::{Interrupt, Position, Puzzle, Replay, Rule, SolveError};

/// The moves that may be tried for one finding.
const BUDGET: usize = 100_000_000;

/// A finding, or the reason that it cannot be had.
type Finding<T> = OnceLock<Result<T, AuditError>>;

/// A level as it plays on its `health` rule, or else on the least health.
///
/// ```
/// use dungeon_core::{Grid, Never, Position, Puzzle};
///
/// let audit = Puzzle::from(Grid::from_numbers([[-1, -9], [0, 0]])?).audit(&Never)?;
/// assert_eq!((audit.health(), audit.par(&Never)?), (2, 2));
/// assert_eq!(audit.idle(&Never)?, [Position::new(0, 1)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Audit {
    /// The level, with the health that it is played on as its rule.
    level: Puzzle,
    health: i64,
    least_health: i64,
    shortest: Finding<Replay>,
    orders: Finding<usize>,
    idle: Finding<Vec<Position>>,
    skippable: Finding<Vec<char>>,
    pitfalls: Finding<usize>,
}

/// Why a level, or one finding about it, cannot be audited.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum AuditError {
    #[error("this level cannot be won: {why}")]
    NoRoute { why: String },
    #[error("this level cannot be won on its `health` of {health}: it needs {least}")]
    TooLittleHealth { health: i64, least: i64 },
    #[error("cannot settle `{finding}` within the search's budget; {advice}")]
    Unsettled { finding: &'static str, advice: String },
    #[error(transparent)]
    Solve(#[from] SolveError),
}

/// Everything else follows from the level.
impl PartialEq for Audit {
    fn eq(&self, other: &Self) -> bool {
        self.level == other.level
    }
}

impl Puzzle {
    /// Begins the audit of a level that has health, and that can be won.
    pub fn audit(&self, interrupt: &dyn Interrupt) -> Result<Audit, AuditError> {
        let Some(least) = self.min_health(interrupt)? else {
            let why = self.obstacle().unwrap_or("no route reaches the goal".to_owned());
            return Err(AuditError::NoRoute { why });
        };
        let health = self.health().unwrap_or(least);
        if health < least {
            return Err(AuditError::TooLittleHealth { health, least });
        }
        Ok(Audit {
            level: self.clone().with([Rule::Health(Some(health))]).expect("it is within any cap"),
            health,
            least_health: least,
            shortest: Finding::new(),
            orders: Finding::new(),
            idle: Finding::new(),
            skippable: Finding::new(),
            pitfalls: Finding::new(),
        })
    }

    /// This level with its [idle](Audit::idle) pieces made floor, one at a time in reading order,
    /// until none is idle.
    pub fn pruned(&self, interrupt: &dyn Interrupt) -> Result<Self, AuditError> {
        let audit = self.audit(interrupt)?;
        let mut baseline = audit.baseline(interrupt)?;
        let pruned = baseline.prune(self.clone(), &mut Budget::new(2 * BUDGET, interrupt));
        pruned.map_err(|error| audit.explain("idle", error))
    }
}

impl Audit {
    /// Orders are counted no further.
    pub const MOST_ORDERS: usize = 100;

    /// The level, with the health that it is played on as its `health` rule.
    pub fn level(&self) -> &Puzzle {
        &self.level
    }

    /// The health that it is played on.
    pub fn health(&self) -> i64 {
        self.health
    }

    /// A shortest winning route.
    pub fn shortest(&self, interrupt: &dyn Interrupt) -> Result<&Replay, AuditError> {
        self.settle("par", &self.shortest, interrupt, |budget| {
            let ledger = ledger(Game::of(&self.level))?;
            let found = shortest_win(&ledger, Query::on(self.health), budget)?;
            let (start, route) = found.expect("the health is enough");
            Ok(Replay::of_legal_from(&self.level, start, route))
        })
    }

    /// The number of moves in a shortest winning route.
    pub fn par(&self, interrupt: &dyn Interrupt) -> Result<usize, AuditError> {
        self.shortest(interrupt).map(Replay::length)
    }

    /// In how many orders winning routes first enter the cells that give, take, become or can heal.
    pub fn orders(&self, interrupt: &dyn Interrupt) -> Result<usize, AuditError> {
        let count = self.settle("orders", &self.orders, interrupt, |budget| {
            orders::count(&ledger(Game::of(&self.level))?, self.health, budget)
        });
        count.copied()
    }

    /// The objects and numbers that could each be plain floor, with the same least health and par.
    pub fn idle(&self, interrupt: &dyn Interrupt) -> Result<&[Position], AuditError> {
        let mut baseline = self.baseline(interrupt)?;
        let idle = self.settle("idle", &self.idle, interrupt, |budget| {
            baseline.idle_pieces(&self.level, budget)
        });
        idle.map(Vec::as_slice)
    }

    /// The symbols for which some winning route enters no cell that has the symbol.
    pub fn skippable(&self, interrupt: &dyn Interrupt) -> Result<&[char], AuditError> {
        let skippable = self.settle("skippable", &self.skippable, interrupt, |budget| {
            let level = &self.level;
            let ledger = ledger(Game::of(level))?;
            let mut symbols: Vec<char> =
                level.objects().iter().filter_map(|object| level.symbol_at(object.at)).collect();
            symbols.sort_unstable();
            symbols.dedup();
            let mut skippable = Vec::new();
            for symbol in symbols {
                let avoided = Some(symbol);
                let query = Query { avoided, takes_any_win: true, ..Query::on(self.health) };
                if shortest_win(&ledger, query, budget)?.is_some() {
                    skippable.push(symbol);
                }
            }
            Ok(skippable)
        });
        skippable.map(Vec::as_slice)
    }

    /// At how many moves of the shortest route he could make one that he survives, but cannot win
    /// after.
    pub fn pitfalls(&self, interrupt: &dyn Interrupt) -> Result<usize, AuditError> {
        let shortest = self.shortest(interrupt)?;
        let count = self.settle("pitfalls", &self.pitfalls, interrupt, |budget| {
            count_pitfalls(shortest, self.health, budget)
        });
        count.copied()
    }

    fn baseline(&self, interrupt: &dyn Interrupt) -> Result<Baseline, AuditError> {
        Ok(Baseline::new(self.shortest(interrupt)?, self.health, self.least_health))
    }

    /// Works a finding out, unless that has been tried. An interruption is not remembered.
    fn settle<'a, T>(
        &self,
        name: &'static str,
        finding: &'a Finding<T>,
        interrupt: &dyn Interrupt,
        work_out: impl FnOnce(&mut Budget) -> Result<T, SolveError>,
    ) -> Result<&'a T, AuditError> {
        let known = match finding.get() {
            Some(known) => known,
            None => match work_out(&mut Budget::new(BUDGET, interrupt)) {
                Err(error) if !error.is_past_limit() => return Err(error.into()),
                result => finding.get_or_init(|| result.map_err(|error| self.explain(name, error))),
            },
        };
        known.as_ref().map_err(Clone::clone)
    }

    fn explain(&self, finding: &'static str, error: SolveError) -> AuditError {
        if !error.is_past_limit() {
            return error.into();
        }
        AuditError::Unsettled { finding, advice: Game::of(&self.level).advice_to_simplify() }
    }
}

fn count_pitfalls(
    shortest: &Replay,
    health: i64,
    budget: &mut Budget,
) -> Result<usize, SolveError> {
    let game = Game::of(shortest.puzzle());
    let ledger = ledger(game)?;
    let beginner = game.begin(shortest.start(), ledger.used(0)).ok();
    let mut label = beginner.and_then(|knight| knight.label(health)).expect("the route wins");
    let mut test = WinTest::new(&ledger, budget)?;
    test.remember_win(label, shortest.route());

    let mut pitfalls = 0;
    for &right_move in shortest.route().moves() {
        for slip in game.puzzle.moves().iter() {
            if let Some(survivor) = ledger.after_move(&label, slip)
                && !test.can_win(survivor, budget)?
            {
                pitfalls += 1;
                break;
            }
        }
        label = ledger.after_move(&label, right_move).expect("the route wins");
    }
    Ok(pitfalls)
}
