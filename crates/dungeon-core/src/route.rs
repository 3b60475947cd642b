//! Moves, and routes made of them.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::Position;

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

/// A series of [`Move`]s, written as their letters.
///
/// ```
/// let route: dungeon_core::Route = "RRDD".parse()?;
/// assert_eq!(route.moves().len(), 4);
/// # Ok::<(), dungeon_core::RouteError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Route(Vec<Move>);

impl Route {
    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.0
    }

    /// `start`, and then the position after each move.
    pub(crate) fn positions(&self, start: Position) -> impl Iterator<Item = Position> {
        let rest = self.0.iter().scan(start, |at, &by| {
            *at = at.moved(by);
            Some(*at)
        });
        std::iter::once(start).chain(rest)
    }
}

impl FromIterator<Move> for Route {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl FromStr for Route {
    type Err = RouteError;

    fn from_str(letters: &str) -> Result<Self, RouteError> {
        let parse = |(index, letter): (usize, char)| {
            let found = Move::ALL.into_iter().find(|by| by.letter().eq_ignore_ascii_case(&letter));
            found.ok_or(RouteError::NotAMove { number: index + 1, letter })
        };
        letters.chars().filter(|letter| !letter.is_whitespace()).enumerate().map(parse).collect()
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|by| f.write_char(by.letter()))
    }
}

/// Why a route cannot be read or followed. Moves are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RouteError {
    #[error("move {number} is {letter:?}, but a route is made of R, D, L and U")]
    NotAMove { number: usize, letter: char },
    #[error("no route can begin: the start {start} is blocked")]
    StartBlocked { start: Position },
    #[error("move {number} ({}) from {from} leaves the grid", by.letter())]
    OffGrid { number: usize, by: Move, from: Position },
    #[error("move {number} ({}) from {from} runs into a wall", by.letter())]
    IntoWall { number: usize, by: Move, from: Position },
    #[error(
        "move {number} ({}) from {from} is not allowed: `moves` is \"right_down\"",
        by.letter()
    )]
    Backward { number: usize, by: Move, from: Position },
    #[error("move {number} ({}) comes after the goal, where a route ends", by.letter())]
    PastGoal { number: usize, by: Move },
    #[error("move {number} ({}) is one too many: `max_moves` is {}", by.letter(), number - 1)]
    TooLong { number: usize, by: Move },
}
