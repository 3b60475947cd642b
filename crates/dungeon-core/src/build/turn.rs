//! Turning a whole level over.

use super::BuildError;
use crate::{Carry, Change, Interrupt, Move, MoveSet, Places, Position, Puzzle, Rule};

/// A reflection. Two of them make a rotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Turn {
    /// Left becomes right.
    Mirrored,
    /// Top becomes bottom.
    Flipped,
    /// Rows become columns.
    Transposed,
}

impl Puzzle {
    /// The same level from another side: its cells, ends, objects and every direction are turned.
    pub fn turned(&self, turn: Turn, interrupt: &dyn Interrupt) -> Result<Self, BuildError> {
        let (old, last) = (self.grid(), self.grid().bottom_right());
        let grid = match turn {
            Turn::Mirrored => old.mirrored(interrupt),
            Turn::Flipped => old.flipped(interrupt),
            Turn::Transposed => old.transposed(interrupt),
        };
        let place = |Position { row, col }| match turn {
            Turn::Mirrored => Position::new(row, last.col - col),
            Turn::Flipped => Position::new(last.row - row, col),
            Turn::Transposed => Position::new(col, row),
        };
        let way = |by: Move| {
            let (down, right) = by.offset();
            let offset = [(down, -right), (-down, right), (right, down)][turn as usize];
            Move::ALL.into_iter().find(|other| other.offset() == offset).unwrap_or(by)
        };
        let ways = |moves: MoveSet| moves.iter().map(way).collect();
        let places = |given: Option<Places>, single: Position| {
            let edges = [
                (Places::Top, Move::Up),
                (Places::Bottom, Move::Down),
                (Places::Left, Move::Left),
                (Places::Right, Move::Right),
            ];
            match given.unwrap_or(Places::List(vec![single])) {
                Places::List(list) => Places::List(list.into_iter().map(place).collect()),
                edge => {
                    let side = edges.iter().find(|(own, _)| *own == edge).map(|&(_, by)| way(by));
                    edges
                        .into_iter()
                        .find(|&(_, by)| Some(by) == side)
                        .map_or(edge, |(edge, _)| edge)
                }
            }
        };
        let mut lists = self.lists().cloned().unwrap_or_default();
        for object in &mut lists.objects {
            (object.at, object.to, object.exits) =
                (place(object.at), object.to.map(place), object.exits.map(ways));
            object.when.iter_mut().for_each(|case| case.by = case.by.map(ways));
            if let Some(Carry::Toward(by)) = &mut object.carries {
                *by = way(*by);
            }
        }
        let turned = [
            Rule::MoveSet(ways(self.move_set())).into(),
            Change::Starts(places(lists.starts, self.start())),
            Change::Goals(places(lists.goals, self.goal())),
            Change::Objects(lists.objects),
        ];
        let changes = Vec::from_iter(
            [Rule::Problem(self.problem()).into()].into_iter().chain(self.settings()).chain(turned),
        );
        Ok(Self::from(grid?).changed(&changes)?.expecting(self.expected().cloned()))
    }
}
