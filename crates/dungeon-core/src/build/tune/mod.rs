//! Changing a few cells so that a level needs a given health.

mod numbers;
mod stations;
mod through;
mod tuner;

use std::collections::HashSet;
use std::ops::RangeInclusive;

use self::numbers::Numbers;
use self::tuner::Tuner;
use super::BuildError;
use crate::game::Scoring;
use crate::{Interrupt, Position, Puzzle, Random, SolveError};

/// What a level should need, and what may be changed for that.
///
/// ```
/// use dungeon_core::{Layout, Never, Random, Tuning};
///
/// let random = &mut Random::new(1);
/// let rooms = Layout::Rooms { count: None }.carve(15, 30, random, &Never)?;
/// let level = Tuning::new(12..=12).apply(&rooms, random, &Never)?;
/// assert_eq!(level.min_health(&Never)?, Some(12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tuning {
    min_health: RangeInclusive<i64>,
    fixed: HashSet<Position>,
    cells: Vec<RangeInclusive<i64>>,
}

impl Tuning {
    /// For a least health in this range.
    pub fn new(min_health: RangeInclusive<i64>) -> Self {
        Self { min_health, fixed: HashSet::new(), cells: vec![-9..=9] }
    }

    /// Cells to leave as they are. Walls, objects, starts and goals are always left.
    pub fn fixed(self, fixed: impl IntoIterator<Item = Position>) -> Self {
        Self { fixed: fixed.into_iter().collect(), ..self }
    }

    /// The numbers that may be written; by default −9 to 9.
    pub fn cells(self, cells: impl IntoIterator<Item = RangeInclusive<i64>>) -> Self {
        Self { cells: cells.into_iter().collect(), ..self }
    }

    /// Returns the level with a least health in the range, confirmed by the solver. Every change is
    /// needed: undoing any one of them would miss the range.
    pub fn apply(
        &self,
        level: &Puzzle,
        random: &mut Random,
        interrupt: &dyn Interrupt,
    ) -> Result<Puzzle, BuildError> {
        for &at in &self.fixed {
            level.grid().require(at)?;
        }
        let scoring = Scoring::of(level);
        let (least, most) = self.min_health.clone().into_inner();
        let floor = scoring.floor.ok_or(SolveError::NoHealth { problem: level.problem() })?;
        let target = least.max(floor)..=most.min(scoring.cap);
        let numbers = Numbers::new(&self.cells, scoring.gains)?;
        if self.min_health.is_empty() {
            return Err(BuildError::Empty { key: "min_health" });
        } else if target.is_empty() {
            return Err(BuildError::PastRules);
        }
        Tuner::new(&level.clone().expecting(None), target, &self.fixed, numbers, random, interrupt)
            .run()
    }
}
