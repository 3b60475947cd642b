//! Which solver a puzzle gets.
//!
//! A fast solver opts in by taking all the rules apart, without `..`. So a new rule does not
//! compile until each has said yes or no, and whatever none claims goes to the general search.

use fearless_simd::Level;

use super::four::{self, Terrain, dijkstra};
use super::kernels::{bits, small_board, tiles, wavefront};
use super::{Replay, Scoring, SolveError, counting, potions, right_down, search};
use crate::interrupt::InterruptPoll;
use crate::{Answer, Moves, Puzzle, Rules};

/// A family of solvers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Counting,
    RightDown,
    Four,
    FourLimited,
    Potions,
    Search,
}

fn counting_claims(puzzle: &Puzzle) -> Option<Method> {
    let Rules { problem, moves: _, start: _, goal: _, health: _, floor: _, max_moves: _ } =
        puzzle.rules();
    problem.counts_routes().then_some(Method::Counting)
}

fn right_down_claims(puzzle: &Puzzle) -> Option<Method> {
    let Rules { problem: _, moves: _, start: _, goal: _, health: _, floor: _, max_moves: _ } =
        puzzle.rules();
    (puzzle.moves() == Moves::RightDown).then_some(Method::RightDown)
}

fn four_claims(puzzle: &Puzzle) -> Option<Method> {
    let Rules { problem: _, moves: _, start: _, goal: _, health: _, floor: _, max_moves } =
        puzzle.rules();
    (puzzle.moves() == Moves::Four).then(|| match max_moves {
        _ if potions::are_present(puzzle) => Method::Potions,
        Some(_) => Method::FourLimited,
        None => Method::Four,
    })
}

impl Method {
    pub(super) fn for_puzzle(puzzle: &Puzzle) -> Self {
        (counting_claims(puzzle))
            .or_else(|| right_down_claims(puzzle))
            .or_else(|| four_claims(puzzle))
            .unwrap_or(Self::Search)
    }

    /// The count, or else what the `value` comes to.
    #[inline]
    pub(super) fn answer(
        self,
        puzzle: &Puzzle,
        poll: &mut InterruptPoll,
        value: impl FnOnce(&mut InterruptPoll) -> Result<Option<i64>, SolveError>,
    ) -> Result<Answer, SolveError> {
        match self {
            Self::Counting => counting::count(puzzle, poll),
            _ => Ok(puzzle.answer_from(value(poll)?)),
        }
    }

    /// The least health or total, by the fastest path. A search may give up once it is past `most`.
    #[inline]
    pub(super) fn value(
        self,
        puzzle: &Puzzle,
        most: Option<i64>,
        poll: &mut InterruptPoll,
    ) -> Result<Option<i64>, SolveError> {
        let base = Scoring::of(puzzle).at_end();
        let total = match self {
            Self::RightDown if wavefront::suits(puzzle) => {
                return wavefront::value(Level::new(), puzzle, poll);
            }
            Self::Four if four::is_corridor(puzzle.grid()) => {
                four::corridor_total(&Terrain::of(puzzle))
            }
            Self::Four if bits::suits(puzzle.grid()) => {
                let most = most.map_or(i64::MAX, |most| most - base);
                if small_board::suits(puzzle.grid()) {
                    small_board::total(Level::new(), puzzle, most)
                } else {
                    tiles::total(Level::new(), puzzle, most, poll)?
                }
            }
            _ => return self.textbook_value(puzzle, poll),
        };
        Ok(total.map(|total| base + total))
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
            _ => Ok(self.best(puzzle, poll)?.map(|found| found.value())),
        }
    }

    pub(super) fn best(
        self,
        puzzle: &Puzzle,
        poll: &mut InterruptPoll,
    ) -> Result<Option<Replay>, SolveError> {
        match self {
            Self::Counting => Ok(None),
            Self::RightDown => {
                Ok(right_down::route(puzzle, poll)?.map(|route| Replay::of_legal(puzzle, route)))
            }
            Self::Four | Self::FourLimited => four::best(puzzle, poll),
            Self::Potions => potions::best(puzzle, poll),
            Self::Search => search::best(puzzle, poll),
        }
    }
}
