//! Routes, and why one cannot be followed.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::{Move, Position};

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
