//! Putting cells and objects in random places.

use std::collections::HashSet;

use super::BuildError;
use crate::{Cell, Distribution, Interrupt, Object, Position, Puzzle, Random, Rule};

impl Puzzle {
    /// A copy with `cells` drawn for `count` free places, and the `object` on each. A free place
    /// holds 0, is no start, goal or object, and is `among` those given, if any are.
    pub fn scattered(
        &self,
        cells: &Distribution,
        object: Option<&Object>,
        count: usize,
        among: Option<&[Position]>,
        random: &mut Random,
        interrupt: &dyn Interrupt,
    ) -> Result<Self, BuildError> {
        let mut grid = self.grid().clone();
        for &at in among.unwrap_or_default() {
            grid.require(at)?;
        }
        let among: Option<HashSet<&Position>> = among.map(|places| places.iter().collect());
        // No teleporter may lead into a wall, or to itself.
        let walled = self.objects().iter().filter(|_| cells.has_walls());
        let ends: HashSet<_> = walled.chain(object).filter_map(|object| object.to).collect();
        let is_free = |at: &Position| {
            !(self.is_start(*at)
                || self.is_goal(*at)
                || self.object_at(*at).is_some()
                || ends.contains(at))
                && among.as_ref().is_none_or(|among| among.contains(at))
        };
        let free = || self.grid().positions(|cell| cell == Cell::ZERO).filter(is_free);
        let mut left = free().count();
        if left < count {
            return Err(BuildError::TooFewCells { count, free: left });
        }

        let drawn = cells.grid(1, count.max(1), random, interrupt)?;
        let mut drawn = drawn.cells()[..count].iter();
        let mut objects = self.objects().to_vec();
        for at in free() {
            // Selection sampling: each place is taken with probability (still wanted) / (still
            // left).
            if random.below(left) < drawn.len()
                && let Some(&cell) = drawn.next()
            {
                grid.set(at, cell)?;
                objects.extend(object.map(|object| Object { at, ..object.clone() }));
            }
            left -= 1;
        }
        Ok(self.with_grid(grid)?.with([Rule::Objects(objects)])?)
    }
}
