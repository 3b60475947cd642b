//! Chooses the solver for a puzzle.
//!
//! Each `…_claims` function says whether one family of fast solvers can take the puzzle. It
//! destructures all the rules, and any objects, without `..`. So a new rule does not compile until
//! each family has said whether it handles that rule. Whatever no family claims goes to the general
//! search, which is exact under every rule.

use fearless_simd::Level;

use super::four::{self, Terrain, dijkstra};
use super::kernels::wavefront::{self, Window};
use super::kernels::{bits, rolling, small_board, tiles};
use super::level::{search, shortening, table};
use super::{Replay, Scoring, SolveError, counting, potions, right_down};
use crate::game::{Game, Ledger};
use crate::interrupt::InterruptPoll;
use crate::puzzle::ScalarRules;
use crate::{Answer, Moves, Object, Puzzle};

/// A family of solvers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Unique Paths under its usual rules.
    Counting,
    /// Right and down, with no objects, move cost or cap.
    RightDown,
    /// Four moves, where nothing heals.
    Four,
    /// The same with `max_moves`.
    FourLimited,
    /// Four moves with potions.
    Potions,
    /// Unique Paths with other moves, starts or goals.
    LevelCounting,
    /// Any rules, as long as no cell acts once or changes.
    Table,
    /// Everything else.
    Search,
}

fn counting_claims(puzzle: &Puzzle) -> Option<Method> {
    let ScalarRules {
        problem,
        moves,
        start: _,
        goal: _,
        health: _,
        floor: _,
        max_moves: _,
        move_cost: _,
        max_health: _,
        period: _,
    } = puzzle.scalar_rules();
    let is_plain = moves.is_none() && puzzle.lists().is_none();
    problem.counts_routes().then_some(if is_plain {
        Method::Counting
    } else {
        Method::LevelCounting
    })
}

fn right_down_claims(puzzle: &Puzzle) -> Option<Method> {
    let ScalarRules {
        problem: _,
        moves: _,
        start: _,
        goal: _,
        health: _,
        floor: _,
        max_moves: _,
        move_cost: None,
        max_health: None,
        period: _,
    } = puzzle.scalar_rules()
    else {
        return None;
    };
    (puzzle.moves() == Moves::RIGHT_DOWN && puzzle.lists().is_none()).then_some(Method::RightDown)
}

fn four_claims(puzzle: &Puzzle) -> Option<Method> {
    let ScalarRules {
        problem: _,
        moves: _,
        start: _,
        goal: _,
        health: _,
        floor: _,
        max_moves,
        move_cost: None,
        max_health: None,
        period: _,
    } = puzzle.scalar_rules()
    else {
        return None;
    };
    (puzzle.moves() == Moves::FOUR && puzzle.lists().is_none()).then(|| match max_moves {
        _ if potions::are_present(puzzle) => Method::Potions,
        Some(_) => Method::FourLimited,
        None => Method::Four,
    })
}

fn table_claims(puzzle: &Puzzle) -> Option<Method> {
    let ScalarRules {
        problem: _,
        moves: _,
        start: _,
        goal: _,
        health: _,
        floor: _,
        max_moves: _,
        move_cost: _,
        max_health: _,
        period: _,
    } = puzzle.scalar_rules();

    let game = Game::of(puzzle);
    // Even a potion on a goal would upset the order in which cells are settled.
    let has_potions = puzzle.can_loop() && game.has_gains();
    (!has_potions && puzzle.objects().iter().all(is_steady) && Ledger::cells(game).next().is_none())
        .then_some(Method::Table)
}

/// Whether an object does the same at every entry, apart from its items, which are checked apart.
fn is_steady(object: &Object) -> bool {
    let Object {
        at: _,
        gives: _,
        needs: _,
        takes: _,
        to: _,
        exits: _,
        symbol: _,
        when,
        becomes,
        toggles,
        carries,
        looks: _,
    } = object;
    when.is_empty() && becomes.is_none() && toggles.is_none() && carries.is_none()
}

/// The value of a [`Method::Table`] puzzle, if a SIMD kernel can take it. The kernel may give up
/// once the value is past `most`.
pub(super) fn by_kernel(
    puzzle: &Puzzle,
    most: Option<i64>,
    poll: &mut InterruptPoll,
) -> Option<Result<Option<i64>, SolveError>> {
    let (
        ScalarRules {
            problem: _,
            moves: _,
            start: _,
            goal: _,
            health: _,
            floor: _,
            max_moves: None,
            move_cost,
            max_health,
            period: _,
        },
        [],
    ) = (puzzle.scalar_rules(), puzzle.objects())
    else {
        return None;
    };
    match (puzzle.moves(), puzzle.sweep()) {
        (Moves::RIGHT_DOWN, _) if let Some(window) = Window::of(puzzle) => {
            Some(wavefront::value(Level::new(), window, poll))
        }
        (_, Some(sweep)) if rolling::suits(puzzle) => {
            Some(rolling::value(Level::new(), puzzle, sweep, poll))
        }
        (Moves::FOUR, _) if move_cost.is_none() && bits::suits(puzzle.grid()) => {
            Some(by_bits(puzzle, most.into_iter().chain(max_health).min(), poll))
        }
        _ => None,
    }
}

/// The value of a grid whose cells cost 0 or 1, by a bitboard search.
#[inline(always)]
fn by_bits(
    puzzle: &Puzzle,
    most: Option<i64>,
    poll: &mut InterruptPoll,
) -> Result<Option<i64>, SolveError> {
    let base = Scoring::of(puzzle).at_end();
    let most = most.map_or(i64::MAX, |most| most - base);
    let total = if small_board::suits(puzzle.grid()) {
        small_board::total(Level::new(), puzzle, most)
    } else {
        tiles::total(Level::new(), puzzle, most, poll)?
    };
    Ok(total.map(|total| base + total))
}

impl Method {
    #[inline]
    pub(crate) fn for_puzzle(puzzle: &Puzzle) -> Self {
        (counting_claims(puzzle))
            .or_else(|| right_down_claims(puzzle))
            .or_else(|| four_claims(puzzle))
            .or_else(|| table_claims(puzzle))
            .unwrap_or(Self::Search)
    }

    /// The count of routes, or else the answer that follows from the least health or total.
    #[inline]
    pub(super) fn answer(
        self,
        puzzle: &Puzzle,
        poll: &mut InterruptPoll,
        value: impl FnOnce(&mut InterruptPoll) -> Result<Option<i64>, SolveError>,
    ) -> Result<Answer, SolveError> {
        match self {
            Self::Counting => counting::count(puzzle, poll),
            Self::LevelCounting => counting::count_level(puzzle, poll),
            _ => Ok(puzzle.answer_from(value(poll)?)),
        }
    }

    /// The least health or total, by the fastest path. A search may give up once it is past `most`.
    #[inline(always)]
    pub(super) fn value(
        self,
        puzzle: &Puzzle,
        most: Option<i64>,
        poll: &mut InterruptPoll,
    ) -> Result<Option<i64>, SolveError> {
        match self {
            Self::RightDown if let Some(window) = Window::of(puzzle) => {
                wavefront::value(Level::new(), window, poll)
            }
            Self::RightDown => right_down::value(puzzle, poll),
            Self::Four if four::is_corridor(puzzle.grid()) => {
                Ok(four::corridor_total(&Terrain::of(puzzle))
                    .map(|total| Scoring::of(puzzle).at_end() + total))
            }
            Self::Four if bits::suits(puzzle.grid()) => by_bits(puzzle, most, poll),
            Self::Table if let Some(value) = by_kernel(puzzle, most, poll) => value,
            Self::Search => search::value(puzzle, poll),
            _ => self.textbook_value(puzzle, poll),
        }
    }

    #[inline]
    pub(super) fn textbook_value(
        self,
        puzzle: &Puzzle,
        poll: &mut InterruptPoll,
    ) -> Result<Option<i64>, SolveError> {
        match self {
            Self::RightDown => right_down::value(puzzle, poll),
            Self::Four => {
                let terrain = Terrain::of(puzzle);
                Ok(dijkstra::total(&terrain, poll)?.map(|total| terrain.scoring.at_end() + total))
            }
            Self::Table if puzzle.max_moves().is_none() => table::value(puzzle, poll),
            _ => Ok(self.any_best(puzzle, poll)?.map(|found| found.value())),
        }
    }

    /// A best route, made as short as a small budget allows.
    pub(super) fn best(
        self,
        puzzle: &Puzzle,
        poll: &mut InterruptPoll,
    ) -> Result<Option<Replay>, SolveError> {
        self.any_best(puzzle, poll)?.map(|found| self.shortened(found, poll)).transpose()
    }

    /// Shortens a best route that this method has found, unless its routes are shortest already.
    pub(super) fn shortened(
        self,
        found: Replay,
        poll: &mut InterruptPoll,
    ) -> Result<Replay, SolveError> {
        let puzzle = found.puzzle();
        let may_be_long = match self {
            Self::Potions | Self::Search => true,
            // Health to spare lets a best route step to a neighbour that is not the best. A
            // limit on moves hands the level to the general search.
            Self::Table => {
                let has_one_length =
                    puzzle.moves() == Moves::RIGHT_DOWN && puzzle.lists().is_none();
                let has_spare_health = puzzle.problem().has_potions() && !puzzle.can_loop();
                has_spare_health && !has_one_length || puzzle.max_moves().is_some()
            }
            _ => false,
        };
        if may_be_long { shortening::shortened(found, poll) } else { Ok(found) }
    }

    pub(super) fn any_best(
        self,
        puzzle: &Puzzle,
        poll: &mut InterruptPoll,
    ) -> Result<Option<Replay>, SolveError> {
        match self {
            Self::Counting | Self::LevelCounting => Ok(None),
            Self::Table => super::level::best_route(puzzle, &table::unlimited(puzzle, poll)?, poll),
            Self::RightDown => {
                let route = if let Some(window) = Window::of(puzzle) {
                    wavefront::route(Level::new(), window, poll)?
                } else {
                    right_down::route(puzzle, poll)?
                };
                Ok(route.map(|route| Replay::of_legal(puzzle, route)))
            }
            Self::Four | Self::FourLimited => four::best(puzzle, poll),
            Self::Potions => by_turns(puzzle, poll),
            Self::Search => search::best(puzzle, poll),
        }
    }
}

/// A best route among potions. The solver for potions and the general search are each much faster
/// than the other on some levels, so they take turns, with budgets that grow fourfold.
fn by_turns(puzzle: &Puzzle, poll: &mut InterruptPoll) -> Result<Option<Replay>, SolveError> {
    for divisor in [1024, 256, 64, 16, 4] {
        match potions::best(puzzle, divisor, poll) {
            Err(error) if error.is_past_limit() => {}
            settled => return settled,
        }
        if let Some(found) = search::within(puzzle, search::BUDGET / divisor, poll)? {
            return Ok(found);
        }
    }
    match potions::best(puzzle, 1, poll) {
        Err(error) if error.is_past_limit() => {
            search::within(puzzle, search::BUDGET, poll)?.ok_or(error)
        }
        settled => settled,
    }
}
