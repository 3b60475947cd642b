//! Which solver a puzzle gets.

use fearless_simd::Level;

use super::four::{self, Terrain, corridor, dijkstra};
use super::kernels::{bits, small_board, tiles, wavefront};
use super::{Plan, Scoring, SolveError, potions, right_down};
use crate::interrupt::Pace;
use crate::{Moves, Problem, Puzzle};

/// A family of solvers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Counting,
    RightDown,
    Four,
    FourLimited,
    Potions,
}

impl Method {
    pub(super) fn for_puzzle(puzzle: &Puzzle) -> Self {
        match puzzle.moves() {
            _ if puzzle.problem() == Problem::UniquePaths => Self::Counting,
            Moves::RightDown => Self::RightDown,
            Moves::Four if potions::are_present(puzzle) => Self::Potions,
            Moves::Four if puzzle.max_moves().is_some() => Self::FourLimited,
            Moves::Four => Self::Four,
        }
    }

    /// The least health or total, by the fastest path. A search may give up once it is past `most`.
    #[inline]
    pub(super) fn value(
        self,
        puzzle: &Puzzle,
        most: Option<i64>,
        pace: &mut Pace,
    ) -> Result<Option<i64>, SolveError> {
        let base = Scoring::of(puzzle).at_end();
        let total = match self {
            Self::RightDown if wavefront::suits(puzzle) => {
                return wavefront::value(Level::new(), puzzle, pace);
            }
            Self::Four if corridor::suits(puzzle.grid()) => corridor::total(&Terrain::of(puzzle)),
            Self::Four if bits::suits(puzzle.grid()) => {
                let most = most.map_or(i64::MAX, |most| most - base);
                if small_board::suits(puzzle.grid()) {
                    small_board::total(Level::new(), puzzle, most)
                } else {
                    tiles::total(Level::new(), puzzle, most, pace)?
                }
            }
            _ => return self.textbook_value(puzzle, pace),
        };
        Ok(total.map(|total| base + total))
    }

    #[inline]
    pub(super) fn textbook_value(
        self,
        puzzle: &Puzzle,
        pace: &mut Pace,
    ) -> Result<Option<i64>, SolveError> {
        match self {
            Self::RightDown => right_down::value(puzzle, pace),
            Self::Four => {
                let terrain = Terrain::of(puzzle);
                Ok(dijkstra::total(&terrain, pace)?.map(|total| terrain.scoring.at_end() + total))
            }
            _ => Ok(self.plan(puzzle, pace)?.map(|plan| plan.value)),
        }
    }

    pub(super) fn plan(self, puzzle: &Puzzle, pace: &mut Pace) -> Result<Option<Plan>, SolveError> {
        match self {
            Self::Counting => Ok(None),
            Self::RightDown => {
                Ok(right_down::route(puzzle, pace)?.map(|route| Plan::along(puzzle, route)))
            }
            Self::Four | Self::FourLimited => four::plan(puzzle, pace),
            Self::Potions => potions::plan(puzzle, pace),
        }
    }
}
