//! Lines without cells between rows, which may mean that there are several grids.

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gaps {
    rows: usize,
    /// How many rows follow a gap.
    parted: usize,
    is_open: bool,
}

impl Gaps {
    pub(super) fn note_gap(&mut self) {
        self.is_open = self.rows > 0;
    }

    pub(super) fn note_row(&mut self) {
        self.rows += 1;
        self.parted += usize::from(std::mem::take(&mut self.is_open));
    }

    /// A gap after every row is only spacing.
    pub(super) fn part_the_rows(self) -> bool {
        self.parted > 0 && self.parted + 1 < self.rows
    }
}
