//! The ways to move on a grid.

use std::fmt;
use std::str::FromStr;

use crate::UnknownName;
use crate::words::choose;

/// One step to a neighbouring cell, or a wait. It displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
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
    /// `DR`
    DownRight,
    /// `DL`
    DownLeft,
    /// `UL`
    UpLeft,
    /// `UR`
    UpRight,
    /// `W`
    Wait,
}

impl Move {
    pub(crate) const STRAIGHT: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];

    /// In the order in which solvers prefer them.
    pub(crate) const ALL: [Self; 9] = {
        use Move::*;
        [Right, Down, Left, Up, DownRight, DownLeft, UpLeft, UpRight, Wait]
    };

    /// `R`, `D`, `L`, `U` or `W`, or a diagonal's digit on a number pad.
    pub const fn letter(self) -> char {
        ['R', 'D', 'L', 'U', '3', '1', '7', '9', 'W'][self as usize]
    }

    /// Such as `R` or `DR`.
    pub const fn name(self) -> &'static str {
        ["R", "D", "L", "U", "DR", "DL", "UL", "UR", "W"][self as usize]
    }

    /// Such as `→` or `↘`.
    pub const fn arrow(self) -> char {
        ['→', '↓', '←', '↑', '↘', '↙', '↖', '↗', '…'][self as usize]
    }

    /// What it adds to the row and to the column.
    pub const fn offset(self) -> (isize, isize) {
        [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1), (0, 0)]
            [self as usize]
    }

    /// Of a step.
    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Move {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        choose("move", &name.to_uppercase(), &Self::ALL, Self::name)
    }
}

/// The moves that are allowed, by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Right and down only.
    RightDown,
    /// All four directions. A cell can be entered again.
    Four,
    /// Those and the diagonals, which need only their target open.
    Eight,
    /// Any other [`MoveSet`]. It does not say which, so no rule can be set to it.
    Custom,
}

impl Moves {
    /// Every set that has a name.
    pub const ALL: &[Self] = &[Self::RightDown, Self::Four, Self::Eight];

    /// The name in scripts and files.
    pub const fn name(self) -> &'static str {
        ["right_down", "four", "eight", "custom"][self as usize]
    }
}

/// Any set of moves.
///
/// ```
/// use dungeon_core::{Move, MoveSet, Moves};
///
/// assert_eq!(MoveSet::from_iter([Move::Down, Move::Right]).kind(), Moves::RightDown);
/// assert!(MoveSet::from_iter([Move::Down, Move::UpLeft, Move::Right]).can_loop());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveSet(u16);

impl MoveSet {
    /// Its name.
    #[inline]
    pub fn kind(self) -> Moves {
        Moves::ALL.iter().copied().find(|&named| self == named.into()).unwrap_or(Moves::Custom)
    }

    /// Whether `by` is among them.
    pub fn contains(self, by: Move) -> bool {
        self.0 >> by as u8 & 1 == 1
    }

    /// Each of them.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Move> + Clone {
        let count = self.0.checked_ilog2().map_or(0, |last| last as usize + 1);
        Move::ALL[..count].iter().copied().filter(move |&by| self.contains(by))
    }

    /// Those that a cell with these `exits` leaves. They never bar a wait.
    #[inline]
    pub(crate) fn barring(self, exits: Self) -> Self {
        Self(self.0 & (exits.0 | 1 << Move::Wait as u8))
    }

    /// Those that lead to another cell.
    pub fn steps(self) -> Self {
        Self(self.0 & !(1 << Move::Wait as u8))
    }

    /// Whether they can lead back to a cell.
    pub fn can_loop(self) -> bool {
        match self.kind() {
            Moves::RightDown => false,
            Moves::Four | Moves::Eight => true,
            Moves::Custom => self.sweeps().next().is_none(),
        }
    }

    /// The orders of the cells in which each of these moves goes forward.
    pub(crate) fn sweeps(self) -> impl Iterator<Item = Sweep> {
        let sweep = |bits: u8| Sweep {
            is_by_columns: bits & 4 != 0,
            signs: (1 - isize::from(bits & 2), 1 - 2 * isize::from(bits & 1)),
        };
        (0..8)
            .map(sweep)
            .filter(move |sweep| self.iter().all(|by| sweep.rank(by.offset()) > (0, 0)))
    }
}

impl From<Moves> for MoveSet {
    fn from(moves: Moves) -> Self {
        Self([0b11, 0b1111, 0xff, 0][moves as usize])
    }
}

impl FromIterator<Move> for MoveSet {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().fold(0, |bits, by| bits | 1 << by as u8))
    }
}

impl FromStr for Moves {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        choose("kind of moves", name, Self::ALL, Self::name)
    }
}

/// Reading order, or one of its seven reflections. Moves that cannot loop all go forward in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sweep {
    pub(crate) is_by_columns: bool,
    /// Of the rows and of the columns: 1 if they are counted up, and −1 if down.
    pub(crate) signs: (isize, isize),
}

impl Sweep {
    pub(crate) fn rank(self, (row, col): (isize, isize)) -> (isize, isize) {
        let (row, col) = (row * self.signs.0, col * self.signs.1);
        if self.is_by_columns { (col, row) } else { (row, col) }
    }
}
