//! The questions that can be asked of a grid. All that sets one apart is in its [`Description`].

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::words::choose;
use crate::{Moves, UnknownName};

/// What a cell's number means, and what is asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Problem {
    /// A cell is health gained. What is the least starting health? (LeetCode 174)
    #[default]
    Dungeon,
    /// A cell is health lost. What is the least starting health? (LeetCode 3286)
    SafeWalk,
    /// A cell is a cost. What is the least total? (LeetCode 64)
    MinPathSum,
    /// A cell is 0 if open and 1 if blocked. How many routes are there? (LeetCode 63)
    UniquePaths,
}

/// What is counted along a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    /// Health, which cells add to if they are `gains`, and otherwise take from.
    Health {
        gains: bool,
    },
    Total,
    Routes,
}

pub(crate) struct Description {
    name: &'static str,
    title: &'static str,
    pub(crate) moves: Moves,
    pub(crate) measure: Measure,
    /// What cells do, for someone who has not met the problem.
    cell_rule: &'static str,
    table_name: &'static str,
    /// What an entry of the table is.
    pub(crate) table_meaning: &'static str,
    pub(crate) leetcode: LeetCodeSpec,
}

/// How LeetCode sets a problem: its names and its limits.
pub(crate) struct LeetCodeSpec {
    /// In camel case and in snake case.
    function_names: [&'static str; 2],
    grid_name: &'static str,
    takes_health: bool,
    pub(crate) side: usize,
    pub(crate) cells: RangeInclusive<i64>,
    /// The numbers of which every tiny grid is tried.
    pub(crate) tiny_cells: &'static [i64],
    /// Single cells, rows and columns, extreme values, and what defeats some subtler programs.
    pub(crate) boundary_cases: &'static [&'static str],
}

const NEED: &str = "the least health needed to enter a cell and still reach the goal";

const DUNGEON: Description = Description {
    name: "dungeon",
    title: "Dungeon Game",
    moves: Moves::RIGHT_DOWN,
    measure: Measure::Health { gains: true },
    cell_rule: "Each cell, the first and last too, adds its number to your health.",
    table_name: "need",
    table_meaning: NEED,
    leetcode: LeetCodeSpec {
        function_names: ["calculateMinimumHP", "calculate_minimum_hp"],
        grid_name: "dungeon",
        takes_health: false,
        side: 200,
        cells: -1000..=1000,
        tiny_cells: &[0, -1, 1, -2],
        boundary_cases: &[
            "[[0]]",
            "[[-1000]]",
            "[[1000]]",
            "[[-1000,-1000,0]]",
            "[[1000],[-1000],[-1000]]",
            "[[0,0,0,0],[-2,-1,0,0],[2,2,0,-2]]",
        ],
    },
};

const SAFE_WALK: Description = Description {
    name: "safe_walk",
    title: "Safe Walk",
    moves: Moves::FOUR,
    measure: Measure::Health { gains: false },
    cell_rule: "Each cell, the first and last too, takes its number from your health.",
    table_name: "need",
    table_meaning: NEED,
    leetcode: LeetCodeSpec {
        function_names: ["findSafeWalk", "find_safe_walk"],
        grid_name: "grid",
        takes_health: true,
        side: 50,
        cells: 0..=1,
        tiny_cells: &[0, 1],
        boundary_cases: &["[[0,0]] 1", "[[1],[1]] 2", "[[1],[1]] 3", "[[1,1,1],[1,1,1]] 5"],
    },
};

const MIN_PATH_SUM: Description = Description {
    name: "min_path_sum",
    title: "Minimum Path Sum",
    moves: Moves::RIGHT_DOWN,
    measure: Measure::Total,
    cell_rule: "Add up the cells on your way, the first and last too.",
    table_name: "cost",
    table_meaning: "the least total from a cell to the goal, both included",
    leetcode: LeetCodeSpec {
        function_names: ["minPathSum", "min_path_sum"],
        grid_name: "grid",
        takes_health: false,
        side: 200,
        cells: 0..=200,
        tiny_cells: &[0, 1, 3],
        boundary_cases: &["[[0]]", "[[200,200,200]]", "[[200],[0],[200]]"],
    },
};

const UNIQUE_PATHS: Description = Description {
    name: "unique_paths",
    title: "Unique Paths",
    moves: Moves::RIGHT_DOWN,
    measure: Measure::Routes,
    cell_rule: "Cells with a 1 are blocked.",
    table_name: "routes",
    table_meaning: "the number of routes from a cell to the goal",
    leetcode: LeetCodeSpec {
        function_names: ["uniquePathsWithObstacles", "unique_paths_with_obstacles"],
        grid_name: "obstacleGrid",
        takes_health: false,
        side: 100,
        cells: 0..=1,
        tiny_cells: &[0, 1],
        boundary_cases: &[
            "[[0]]",
            "[[1]]",
            "[[0],[1],[0]]",
            "[[0,1],[1,0]]",
            "[[0,0,0],[0,1,0],[0,0,0]]",
        ],
    },
};

impl Problem {
    /// Every problem.
    pub const ALL: &[Self] = &[Self::Dungeon, Self::SafeWalk, Self::MinPathSum, Self::UniquePaths];

    pub(crate) const fn description(self) -> &'static Description {
        match self {
            Self::Dungeon => &DUNGEON,
            Self::SafeWalk => &SAFE_WALK,
            Self::MinPathSum => &MIN_PATH_SUM,
            Self::UniquePaths => &UNIQUE_PATHS,
        }
    }

    /// The name in scripts and files.
    pub const fn name(self) -> &'static str {
        self.description().name
    }

    /// The name in prose.
    pub const fn title(self) -> &'static str {
        self.description().title
    }

    /// A sentence on what cells do.
    pub const fn cell_rule(self) -> &'static str {
        self.description().cell_rule
    }

    /// What the table is called in formulas: `need`, `cost` or `routes`.
    pub const fn table_name(self) -> &'static str {
        self.description().table_name
    }

    /// What LeetCode calls the grid.
    pub const fn grid_name(self) -> &'static str {
        self.description().leetcode.grid_name
    }

    /// What LeetCode calls the function, in camel case and in snake case.
    pub const fn function_names(self) -> [&'static str; 2] {
        self.description().leetcode.function_names
    }

    /// Whether LeetCode's function takes a health after the grid.
    pub const fn takes_health(self) -> bool {
        self.description().leetcode.takes_health
    }

    /// Whether the knight has health, and so whether `health` and `floor` apply.
    pub const fn has_health(self) -> bool {
        matches!(self.description().measure, Measure::Health { .. })
    }

    /// Whether a positive cell heals.
    pub const fn has_potions(self) -> bool {
        matches!(self.description().measure, Measure::Health { gains: true })
    }

    /// Whether the answer is a number of routes.
    pub const fn counts_routes(self) -> bool {
        matches!(self.description().measure, Measure::Routes)
    }
}

impl FromStr for Problem {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        choose("problem", name, Self::ALL, Self::name)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
