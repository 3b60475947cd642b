//! What solvers may ask about an object, short of making a move.

use crate::{Cell, Object};

impl Object {
    /// What a first entry adds to the knight's items; what it takes is negative.
    pub(crate) fn trade(&self) -> impl Iterator<Item = (&str, i64)> {
        let taken = self.takes.iter().map(|(item, count)| (item.as_str(), -count));
        taken.chain(self.gives.iter().map(|(item, &count)| (item.as_str(), count)))
    }

    /// Each count of an item on which its effect depends.
    pub(crate) fn asks(&self) -> impl Iterator<Item = (&str, i64)> {
        let cases = self.when.iter().flat_map(|case| &case.has);
        self.needs
            .iter()
            .chain(&self.takes)
            .chain(cases)
            .map(|(item, &count)| (item.as_str(), count))
    }

    /// What the cell may be in place of the grid's number.
    pub(crate) fn other_cells(&self) -> impl Iterator<Item = Cell> {
        self.when.iter().map(|case| case.cell).chain(self.becomes)
    }

    /// Whether a move may go on from it.
    pub(crate) fn sends_on(&self) -> bool {
        self.to.is_some() || self.carries.is_some()
    }

    /// Whether a move that passes through it could end on it at another time.
    pub(crate) fn may_leave_him_here(&self) -> bool {
        self.carries.is_some() || self.becomes.is_some()
    }

    /// Whether an entry does more than count a number and trade once.
    pub(crate) fn stirs(&self) -> bool {
        self.sends_on() || self.toggles.is_some()
    }

    /// Whether it toggles or carries, either of which multiplies the ways to stand about.
    pub(crate) fn is_eventful(&self) -> bool {
        self.toggles.is_some() || self.carries.is_some()
    }

    /// Whether the direction of a step into it can matter, if only to the cells that come after.
    pub(super) fn minds_direction(&self) -> bool {
        self.carries.is_some() || self.when.iter().any(|case| case.by.is_some())
    }

    /// Whether it matters to a designer when it is first entered.
    pub(crate) fn is_spent_once(&self) -> bool {
        self.trade().next().is_some() || self.becomes.is_some()
    }
}
