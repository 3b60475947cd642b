//! The arrows that show a route on a text board.

use std::collections::{BTreeSet, HashMap};

use dungeon_core::{Move, Position, Replay};

/// The cells of a route, each with the directions in which the route leaves it.
#[derive(Default)]
pub(super) struct Arrows(HashMap<Position, BTreeSet<Move>>);

impl Arrows {
    /// The arrows of the cells that are `in_view`.
    pub(super) fn of(replay: &Replay, in_view: impl Fn(Position) -> bool) -> Self {
        let mut exits = HashMap::<_, BTreeSet<_>>::new();
        let mut steps = replay.steps().peekable();
        while let Some(step) = steps.next() {
            if in_view(step.position()) {
                let onward = steps.peek().and_then(|next| next.direction());
                exits.entry(step.position()).or_default().extend(onward);
            }
        }
        Self(exits)
    }

    pub(super) fn visits(&self, at: Position) -> bool {
        self.0.contains_key(&at)
    }

    fn leaves(&self, at: Position, by: Move) -> bool {
        self.0.get(&at).is_some_and(|moves| moves.contains(&by))
    }

    /// The arrow between a cell and the one to its right.
    pub(super) fn right_of(&self, at: Position) -> Option<char> {
        self.between(at, [Move::Right, Move::Left], '↔')
    }

    /// The arrow between a cell and the one below it.
    pub(super) fn below(&self, at: Position) -> Option<char> {
        self.between(at, [Move::Down, Move::Up], '↕')
    }

    /// The arrow at a cell's bottom right corner, where two diagonals cross.
    pub(super) fn at_corner(&self, at: Position) -> Option<char> {
        let falling = self.between(at, [Move::DownRight, Move::UpLeft], '⤡');
        let rising = self.between(at.moved(Move::Right), [Move::DownLeft, Move::UpRight], '⤢');
        if falling.is_some() && rising.is_some() { Some('╳') } else { falling.or(rising) }
    }

    /// The arrow between a cell and its neighbour in the direction `onward`.
    fn between(&self, at: Position, [onward, back]: [Move; 2], both_ways: char) -> Option<char> {
        match (self.leaves(at, onward), self.leaves(at.moved(onward), back)) {
            (true, true) => Some(both_ways),
            (true, false) => Some(onward.arrow()),
            (false, true) => Some(back.arrow()),
            (false, false) => None,
        }
    }

    /// One character for all the ways in which the route leaves a cell, if it visits the cell.
    pub(super) fn inside(&self, at: Position) -> Option<char> {
        use Move::{Down, Left, Right, Up};
        let ways: Vec<Move> = self.0.get(&at)?.iter().copied().collect();
        Some(match ways[..] {
            [] => '@',
            [by] => by.arrow(),
            [Right, Left] => '↔',
            [Down, Up] => '↕',
            [Right, Down] => '┌',
            [Right, Up] => '└',
            [Down, Left] => '┐',
            [Left, Up] => '┘',
            [Right, Down, Left] => '┬',
            [Right, Left, Up] => '┴',
            [Right, Down, Up] => '├',
            [Down, Left, Up] => '┤',
            _ => '┼',
        })
    }
}
