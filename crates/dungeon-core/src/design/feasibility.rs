//! Refusing at once what no puzzle could be.

use std::ops::RangeInclusive;

use super::{Design, DesignError};
use crate::{Cell, Grid, Problem};

const MAX_CELLS: usize = 250_000;

impl Design {
    /// The wanted healths that some such puzzle could have, or why there are none.
    pub(super) fn possible_healths(&self) -> Result<RangeInclusive<i64>, DesignError> {
        if Grid::area(self.rows, self.cols)? > MAX_CELLS {
            return Err(DesignError::TooLarge);
        }
        let (low, high) = self.cell_range();
        let length = (self.rows + self.cols - 1) as i64;
        Cell::new(low).and(Cell::new(high))?;
        let (least, most) = match self.problem {
            Problem::Dungeon if low > high => return Err(DesignError::EmptyRange { key: "cells" }),
            Problem::Dungeon => (1 + length * (-high).max(0), 1 + length * (-low).max(0)),
            Problem::SafeWalk if self.cells.is_some() => {
                return Err(DesignError::DungeonOnly { key: "cells" });
            }
            Problem::SafeWalk if self.one_route => {
                return Err(DesignError::DungeonOnly { key: "one_route" });
            }
            Problem::SafeWalk => (1, 1 + length),
            problem => return Err(DesignError::NoHealth { problem }),
        };
        if self.min_health.is_empty() {
            return Err(DesignError::EmptyRange { key: "min_health" });
        }
        let healths = least.max(*self.min_health.start())..=most.min(*self.min_health.end());
        if healths.is_empty() {
            return Err(DesignError::HealthOutOfReach { least, most });
        }

        let has_choice = self.rows > 1 && self.cols > 1;
        let all_routes_tie = *healths.start() == most;
        if self.one_route && has_choice && all_routes_tie {
            return Err(DesignError::RoutesTie);
        }
        for mistake in &self.defeats {
            let name = mistake.name();
            if mistake.problem() != self.problem {
                return Err(DesignError::OtherProblem { name, problem: mistake.problem() });
            }
            if mistake.needs_choice && (!has_choice || all_routes_tie) {
                return Err(DesignError::NoChoice { name });
            }
        }
        Ok(healths)
    }
}
