//! The ways to move on a grid.

use std::fmt;
use std::str::FromStr;

use crate::UnknownName;
use crate::words::choose;

/// One step to a neighbouring cell, or a wait. It displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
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

    /// The step that undoes this one. It must not be called on a wait.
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

/// A set of moves.
///
/// ```
/// use dungeon_core::{Move, Moves};
///
/// let forward: Moves = [Move::Down, Move::Right].into_iter().collect();
/// assert_eq!(forward, Moves::RIGHT_DOWN);
/// assert!(!forward.can_loop() && Moves::FOUR.can_loop());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Moves(u16);

impl Moves {
    /// Right and down only.
    pub const RIGHT_DOWN: Self = Self(0b11);
    /// Right, down, left and up. A cell can be entered again.
    pub const FOUR: Self = Self(0b1111);
    /// The four straight moves and the diagonals, which need only their target cell to be open.
    pub const EIGHT: Self = Self(0b1111_1111);

    /// The sets that have a name in scripts and files.
    const NAMED: [(Self, &str); 3] =
        [(Self::RIGHT_DOWN, "right_down"), (Self::FOUR, "four"), (Self::EIGHT, "eight")];

    /// The names of the sets that have one, such as `four`.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::NAMED.into_iter().map(|(_, name)| name)
    }

    /// The name of this set, if it has one.
    pub fn name(self) -> Option<&'static str> {
        Self::NAMED.iter().find(|&&(moves, _)| moves == self).map(|&(_, name)| name)
    }

    /// Whether `by` is among them.
    pub fn contains(self, by: Move) -> bool {
        self.0 >> by as u8 & 1 == 1
    }

    /// The moves, in the order in which solvers prefer them.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Move> + Clone {
        let count = self.0.checked_ilog2().map_or(0, |last| last as usize + 1);
        Move::ALL[..count].iter().copied().filter(move |&by| self.contains(by))
    }

    /// The moves by which a cell with these `exits` can be left. Exits never forbid a wait.
    #[inline]
    pub(crate) fn limited_to(self, exits: Self) -> Self {
        Self(self.0 & (exits.0 | 1 << Move::Wait as u8))
    }

    /// The moves that lead to another cell, which are all but the wait.
    pub fn steps(self) -> Self {
        Self(self.0 & !(1 << Move::Wait as u8))
    }

    /// Whether they can lead back to a cell.
    pub fn can_loop(self) -> bool {
        match self {
            Self::RIGHT_DOWN => false,
            Self::FOUR | Self::EIGHT => true,
            _ => self.sweeps().next().is_none(),
        }
    }

    /// The orders of the cells in which each of these moves goes forward.
    pub(crate) fn sweeps(self) -> impl Iterator<Item = Sweep> {
        Sweep::all().filter(move |sweep| self.iter().all(|by| sweep.rank(by.offset()) > (0, 0)))
    }
}

impl FromIterator<Move> for Moves {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().fold(0, |bits, by| bits | 1 << by as u8))
    }
}

impl FromStr for Moves {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        choose("kind of moves", name, &Self::NAMED, |(_, name)| name).map(|(moves, _)| moves)
    }
}

/// An order in which to visit the cells: reading order, or one of its seven reflections.
///
/// Moves that cannot loop all go forward in some such order, which makes it a topological order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sweep {
    pub(crate) is_by_columns: bool,
    /// For the rows and for the columns, 1 if they are visited in increasing order, and −1 if not.
    pub(crate) signs: (isize, isize),
}

impl Sweep {
    fn all() -> impl Iterator<Item = Self> {
        let directions = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
        [false, true]
            .into_iter()
            .flat_map(move |is_by_columns| directions.map(|signs| Self { is_by_columns, signs }))
    }

    /// A key that sorts cells into this order.
    pub(crate) fn rank(self, (row, col): (isize, isize)) -> (isize, isize) {
        let row = row * self.signs.0;
        let col = col * self.signs.1;
        if self.is_by_columns { (col, row) } else { (row, col) }
    }
}
