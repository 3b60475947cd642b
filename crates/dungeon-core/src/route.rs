//! Routes, and why one cannot be followed.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::{Move, Position};

/// A series of [`Move`]s, written as their letters, with each diagonal in brackets: `R(DR)D`.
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
        let mut letters = letters.chars().filter(|letter| !letter.is_whitespace());
        let mut moves = Vec::new();
        while let Some(letter) = letters.next() {
            let number = moves.len() + 1;
            if letter != '(' {
                let by = letter.to_string().parse();
                moves.push(by.map_err(|_| RouteError::NotAMove { number, letter })?);
                continue;
            }
            let is_closed = letters.clone().take(3).any(|letter| letter == ')');
            let name: String =
                letters.by_ref().take(3).take_while(|&letter| letter != ')').collect();
            let by = name.parse().ok().filter(|_| is_closed);
            moves.push(by.ok_or(RouteError::NotADiagonal { number })?);
        }
        Ok(Self(moves))
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|by| {
            if by.name().len() == 1 { f.write_char(by.letter()) } else { write!(f, "({by})") }
        })
    }
}

/// Why a route cannot be read or followed. Moves are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RouteError {
    #[error("move {number} is {letter:?}, but a route is made of R, D, L and U, and W for a wait")]
    NotAMove { number: usize, letter: char },
    #[error("no route can begin: the start {start} is blocked")]
    StartBlocked { start: Position },
    #[error("move {number} ({by}) from {from} leaves the grid")]
    OffGrid { number: usize, by: Move, from: Position },
    #[error("move {number} ({by}) from {from} runs into a wall")]
    IntoWall { number: usize, by: Move, from: Position },
    #[error("move {number} ({by}) from {from} is not allowed: `moves` is \"right_down\"")]
    Backward { number: usize, by: Move, from: Position },
    #[error("move {number} ({by}) comes after the goal, where a route ends")]
    PastGoal { number: usize, by: Move },
    #[error("move {number} ({by}) is one too many: `max_moves` is {}", number - 1)]
    TooLong { number: usize, by: Move },
    #[error("move {number} is not one of the diagonals (UR), (DR), (DL) and (UL)")]
    NotADiagonal { number: usize },
    #[error(
        "this puzzle has several starts; choose one, as in replay(p, route, #{{start: {first}}})"
    )]
    SeveralStarts { first: Position },
    #[error("{at} is not a start of this puzzle")]
    NotAStart { at: Position },
    #[error("move {number} ({by}) from {from} is not among the `moves`")]
    NotAmongMoves { number: usize, by: Move, from: Position },
    #[error("move {number} ({by}) from {from} is not among that cell's `exits`")]
    NotAnExit { number: usize, by: Move, from: Position },
    #[error("move {number} ({by}) from {from} is not allowed: he lacks what {door} asks for")]
    Locked { number: usize, by: Move, from: Position, door: Position },
    #[error("move {number} ({by}) comes after the knight's death")]
    Dead { number: usize, by: Move },
    #[error(
        "move {number} ({by}) from {from} is not allowed: he would be carried in a circle forever"
    )]
    Endless { number: usize, by: Move, from: Position },
}
