//! Several starts or goals: a list of cells, or an edge of the grid.

use serde_json::{Value, json};

use super::PuzzleError;
use super::given::{Given, pair, position};
use crate::words::choose;
use crate::{Grid, Position};

/// Several cells. Walls and repeats among them are skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the edges of the grid")]
pub enum Places {
    Top,
    Bottom,
    Left,
    Right,
    /// One or more.
    List(Vec<Position>),
}

impl Places {
    const EDGES: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];
    const NAMES: [&str; 4] = ["top", "bottom", "left", "right"];

    pub(super) fn parse(given: &Given) -> Result<Self, PuzzleError> {
        if let Some(name) =
            given.value.as_str().filter(|name| name.chars().all(char::is_alphabetic))
        {
            let index = choose("edge", name, &[0, 1, 2, 3], |index: usize| Self::NAMES[index])?;
            return Ok(Self::EDGES[index].clone());
        }
        let list = given.value.as_array().filter(|list| !list.is_empty());
        let wanted = "[row, col], counted from 0, an array of those, or an edge such as \"top\"";
        list.and_then(|list| list.iter().map(position).collect())
            .map(Self::List)
            .ok_or_else(|| given.bad(wanted))
    }

    pub(super) fn to_json(&self) -> Value {
        match self {
            Self::List(list) => list.iter().copied().map(pair).collect(),
            _ => json!(self.edge()),
        }
    }

    /// The name of the edge, if it is one.
    pub fn edge(&self) -> Option<&'static str> {
        Self::EDGES.iter().position(|edge| edge == self).map(|index| Self::NAMES[index])
    }

    pub(super) fn cells(&self, grid: &Grid) -> Vec<Position> {
        let row = |row| (0..grid.cols()).map(|col| Position::new(row, col)).collect();
        let col = |col| (0..grid.rows()).map(|row| Position::new(row, col)).collect();
        match self {
            Self::Top => row(0),
            Self::Bottom => row(grid.rows() - 1),
            Self::Left => col(0),
            Self::Right => col(grid.cols() - 1),
            Self::List(list) => list.clone(),
        }
    }
}
