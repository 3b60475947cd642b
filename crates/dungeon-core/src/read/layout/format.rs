use std::str::FromStr;

use crate::UnknownName;
use crate::spelling::choose;

/// One of the layouts that can be mistaken for each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Cells only, with separators between them.
    Table,
    /// A `rows cols` line before each grid, perhaps after a count of grids.
    Sized,
    /// A character a cell, with `.` for 0 and `#` for a wall.
    Digits,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Table, Self::Sized, Self::Digits];

    /// The name in scripts and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Sized => "sized",
            Self::Digits => "digits",
        }
    }
}

impl FromStr for Format {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        choose("format", name, Self::ALL, Self::name)
    }
}
