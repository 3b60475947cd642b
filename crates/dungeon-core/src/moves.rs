//! The ways to move on a grid.

use std::str::FromStr;

use crate::UnknownName;
use crate::words::choose;

/// One step to a neighbouring cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// `R`
    Right,
    /// `D`
    Down,
    /// `L`
    Left,
    /// `U`
    Up,
}

impl Move {
    /// In the order in which solvers prefer them.
    pub(crate) const ALL: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];

    /// `R`, `D`, `L` or `U`.
    pub const fn letter(self) -> char {
        ['R', 'D', 'L', 'U'][self as usize]
    }

    /// `→`, `↓`, `←` or `↑`.
    pub const fn arrow(self) -> char {
        ['→', '↓', '←', '↑'][self as usize]
    }

    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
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

    pub(crate) fn contains(self, by: Move) -> bool {
        self == Self::Four || matches!(by, Move::Right | Move::Down)
    }

    /// Whether they can lead back to a cell.
    pub fn can_loop(self) -> bool {
        self == Self::Four
    }
}

impl FromStr for Moves {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        choose("kind of moves", name, Self::ALL, Self::name)
    }
}
