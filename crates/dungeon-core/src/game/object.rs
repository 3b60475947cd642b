//! What solvers may ask about an object, short of making a move.

use crate::{Cell, Object};

impl Object {
    /// What a first entry adds to the knight's items; what it takes is negative.
    pub(crate) fn trade(&self) -> impl Iterator<Item = (&str, i64)> {
        let taken = self.takes.iter().map(|(item, count)| (item.as_str(), -count));
        taken.chain(self.gives.iter().map(|(item, &count)| (item.as_str(), count)))
    }

    /// The items that it tests for, each with the count that it tests against.
    pub(crate) fn asks(&self) -> impl Iterator<Item = (&str, i64)> {
        let cases = self.when.iter().flat_map(|case| &case.has);
        self.needs
            .iter()
            .chain(&self.takes)
            .chain(cases)
            .map(|(item, &count)| (item.as_str(), count))
    }

    /// The numbers or walls that its cell can be, besides the one in the grid.
    pub(crate) fn other_cells(&self) -> impl Iterator<Item = Cell> {
        self.when.iter().map(|case| case.cell).chain(self.becomes)
    }

    /// Whether it teleports or carries the knight.
    pub(crate) fn moves_him_on(&self) -> bool {
        self.to.is_some() || self.carries.is_some()
    }

    /// Whether a move that passes through it could end on it at another time.
    pub(crate) fn may_leave_him_here(&self) -> bool {
        self.carries.is_some() || self.becomes.is_some()
    }

    /// Whether it teleports, carries or toggles, which it can do on every entry.
    pub(crate) fn moves_him_or_toggles(&self) -> bool {
        self.moves_him_on() || self.toggles.is_some()
    }

    /// Whether it toggles or carries. Either one multiplies the states that a search can reach.
    pub(crate) fn is_eventful(&self) -> bool {
        self.toggles.is_some() || self.carries.is_some()
    }

    /// Whether the direction of a step into it can matter, if only to the cells that come after.
    pub(super) fn depends_on_direction(&self) -> bool {
        self.carries.is_some() || self.when.iter().any(|case| case.by.is_some())
    }

    /// Whether its first entry uses something up: it trades items, or becomes another cell.
    pub(crate) fn is_spent_once(&self) -> bool {
        self.trade().next().is_some() || self.becomes.is_some()
    }
}
