//! The questions that can be asked of a grid, and the ways to move on it.

use std::fmt;
use std::str::FromStr;

use crate::UnknownName;
use crate::spelling::choose;

/// What a cell's number means, and what is asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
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

impl Problem {
    /// Every problem.
    pub const ALL: &[Self] = &[Self::Dungeon, Self::SafeWalk, Self::MinPathSum, Self::UniquePaths];

    /// The name in scripts and files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Dungeon => "dungeon",
            Self::SafeWalk => "safe_walk",
            Self::MinPathSum => "min_path_sum",
            Self::UniquePaths => "unique_paths",
        }
    }

    /// The name in prose.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Dungeon => "Dungeon Game",
            Self::SafeWalk => "Safe Walk",
            Self::MinPathSum => "Minimum Path Sum",
            Self::UniquePaths => "Unique Paths",
        }
    }

    /// What the judge calls the grid.
    pub const fn grid_name(self) -> &'static str {
        match self {
            Self::Dungeon => "dungeon",
            Self::SafeWalk | Self::MinPathSum => "grid",
            Self::UniquePaths => "obstacleGrid",
        }
    }

    /// Whether the knight has health, and so whether `health` and `floor` apply.
    pub const fn has_health(self) -> bool {
        matches!(self, Self::Dungeon | Self::SafeWalk)
    }

    pub(crate) const fn default_moves(self) -> Moves {
        if matches!(self, Self::SafeWalk) { Moves::Four } else { Moves::RightDown }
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

/// The moves that are allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Right and down only.
    RightDown,
    /// All four directions. A cell can be entered again.
    Four,
}

impl Moves {
    /// Every kind of move.
    pub const ALL: &[Self] = &[Self::RightDown, Self::Four];

    /// The name in scripts and files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::RightDown => "right_down",
            Self::Four => "four",
        }
    }
}

impl FromStr for Moves {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        choose("kind of moves", name, Self::ALL, Self::name)
    }
}
