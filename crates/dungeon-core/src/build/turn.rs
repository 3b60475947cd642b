//! Reflecting a whole level.

use super::BuildError;
use crate::{Carry, Interrupt, Move, Moves, Places, Position, Puzzle, Rule};

/// A reflection. Two of them make a rotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Left becomes right.
    Mirrored,
    /// Top becomes bottom.
    Flipped,
    /// Rows become columns.
    Transposed,
}

impl Turn {
    /// Where a cell goes, in a grid whose bottom right cell is `last`.
    fn position(self, Position { row, col }: Position, last: Position) -> Position {
        match self {
            Self::Mirrored => Position::new(row, last.col - col),
            Self::Flipped => Position::new(last.row - row, col),
            Self::Transposed => Position::new(col, row),
        }
    }

    fn direction(self, by: Move) -> Move {
        let (down, right) = by.offset();
        let offset = match self {
            Self::Mirrored => (down, -right),
            Self::Flipped => (-down, right),
            Self::Transposed => (right, down),
        };
        Move::ALL.into_iter().find(|other| other.offset() == offset).unwrap_or(by)
    }

    fn moves(self, moves: Moves) -> Moves {
        moves.iter().map(|by| self.direction(by)).collect()
    }

    fn places(self, places: Places, last: Position) -> Places {
        match (self, places) {
            (_, Places::List(list)) => {
                Places::List(list.into_iter().map(|at| self.position(at, last)).collect())
            }
            (Self::Mirrored, Places::Right) | (Self::Transposed, Places::Top) => Places::Left,
            (Self::Mirrored, Places::Left) | (Self::Transposed, Places::Bottom) => Places::Right,
            (Self::Flipped, Places::Bottom) | (Self::Transposed, Places::Left) => Places::Top,
            (Self::Flipped, Places::Top) | (Self::Transposed, Places::Right) => Places::Bottom,
            (_, edge) => edge,
        }
    }
}

impl Puzzle {
    /// The level reflected, with its cells, starts, goals, objects and directions.
    pub fn turned(&self, turn: Turn, interrupt: &dyn Interrupt) -> Result<Self, BuildError> {
        let last = self.grid().bottom_right();
        let grid = match turn {
            Turn::Mirrored => self.grid().mirrored(interrupt)?,
            Turn::Flipped => self.grid().flipped(interrupt)?,
            Turn::Transposed => self.grid().transposed(interrupt)?,
        };
        let mut lists = self.lists().cloned().unwrap_or_default();
        for object in &mut lists.objects {
            object.at = turn.position(object.at, last);
            object.to = object.to.map(|to| turn.position(to, last));
            object.exits = object.exits.map(|exits| turn.moves(exits));
            for case in &mut object.when {
                case.by = case.by.map(|moves| turn.moves(moves));
            }
            if let Some(Carry::Toward(by)) = &mut object.carries {
                *by = turn.direction(*by);
            }
        }
        let starts = lists.starts.unwrap_or(Places::List(vec![self.start()]));
        let goals = lists.goals.unwrap_or(Places::List(vec![self.goal()]));

        let mut changes = vec![Rule::Problem(self.problem())];
        changes.extend(self.settings());
        changes.extend([
            Rule::Moves(Some(turn.moves(self.moves()))),
            Rule::Starts(turn.places(starts, last)),
            Rule::Goals(turn.places(goals, last)),
            Rule::Objects(lists.objects),
        ]);
        Ok(Self::from(grid).with(&changes)?.expecting(self.expected().cloned()))
    }
}
