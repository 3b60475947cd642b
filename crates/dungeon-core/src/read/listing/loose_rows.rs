//! Rows that stand in brackets one after another, with none around them all.

use crate::read::Doubt;
use crate::read::doubt::Gaps;
use crate::read::draft::Drafts;
use crate::read::error::{LocatedError, Read};
use crate::{Cell, GridBuilder};

pub(super) struct LooseRows<'a> {
    /// The place and the name of the first.
    at: usize,
    name: Option<&'a str>,
    grid: GridBuilder,
    gaps: Gaps,
}

impl<'a> LooseRows<'a> {
    pub(super) fn new(at: usize, name: Option<&'a str>) -> Self {
        Self { at, name, grid: GridBuilder::default(), gaps: Gaps::default() }
    }

    /// Adds the row that begins at byte `at` of `text`.
    pub(super) fn push(&mut self, text: &str, at: usize, row: &[Cell]) -> Read<()> {
        let blanks = &text[text[..at].trim_end().len()..at];
        if blanks.matches('\n').count() > 1 {
            self.gaps.note_gap();
        }
        self.gaps.note_row(at);
        self.grid.push_row(row).map_err(|error| LocatedError::in_row(at, error))
    }

    pub(super) fn finish(self, drafts: &mut Drafts) -> Read<()> {
        if let Some(at) = self.gaps.possible_second_grid() {
            drafts.doubt(at, Doubt::SeveralGrids)?;
        }
        drafts.grid(self.at, self.name, self.grid.finish()?)
    }
}
