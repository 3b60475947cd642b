use std::fmt;

use super::GridError;

/// A whole number within ±[`Cell::MAX`], or a wall.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct Cell(i32);

impl Cell {
    /// The largest size of a cell's number.
    pub const MAX: i32 = 1_000_000_000;
    /// A cell that cannot be entered, written `#`.
    pub const WALL: Self = Self(i32::MIN);
    /// The cell that holds 0.
    pub const ZERO: Self = Self(0);

    /// The cell that holds `number`, if that is in range.
    pub fn new(number: i64) -> Result<Self, GridError> {
        if number.unsigned_abs() <= Self::MAX as u64 {
            Ok(Self(number as i32))
        } else {
            Err(GridError::CellOutOfRange { number })
        }
    }

    /// For numbers that are in range by construction.
    pub(crate) const fn of(number: i32) -> Self {
        debug_assert!(number.unsigned_abs() <= Self::MAX as u32);
        Self(number)
    }

    /// The cell's number, unless it is a wall.
    pub const fn number(self) -> Option<i32> {
        if self.is_wall() { None } else { Some(self.0) }
    }

    /// Whether this is [`Cell::WALL`].
    pub const fn is_wall(self) -> bool {
        self.0 == Self::WALL.0
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number() {
            Some(number) => number.fmt(f),
            None => f.pad("#"),
        }
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Limits that hold for every cell of a grid. They always take in 0, and need not be tight: that
/// lets a write update them in constant time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    pub(crate) low: i32,
    pub(crate) high: i32,
    pub(crate) walls: bool,
}

impl Bounds {
    pub(crate) fn of(cells: &[Cell]) -> Self {
        cells.iter().fold(Self::default(), |bounds, &cell| bounds.with(cell))
    }

    pub(crate) fn with(self, cell: Cell) -> Self {
        let number = cell.number().unwrap_or(0);
        Self {
            low: self.low.min(number),
            high: self.high.max(number),
            walls: self.walls | cell.is_wall(),
        }
    }
}
