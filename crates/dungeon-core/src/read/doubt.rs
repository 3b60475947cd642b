//! Inputs that have two readings. Each is refused unless the caller has chosen a format.

/// How a caller says that the usual reading is the right one.
const CHOOSE_TABLE: &str = "--format table, or in a script #{format: \"table\"}";

/// Something in a text that can be read in two ways, which would give different grids.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Doubt {
    #[error(
        "the first {line} counts up, so it could be labels or cells. If it is labels, remove it \
         (in pandas: header=False, index=False). If it is cells, put a + before the first one, or \
         use {CHOOSE_TABLE}"
    )]
    Labels { line: &'static str },
    #[error(
        "a line without cells comes before this row, so this could be one grid or several. For \
         several, put each in brackets. For one, remove that line, or use {CHOOSE_TABLE}"
    )]
    SeveralGrids,
    #[error(
        "`{text}` could be {role} or cells. If it is cells, write each as a whole number or #. To \
         skip it, put // before it, or use {CHOOSE_TABLE}"
    )]
    Unreadable { text: String, role: &'static str },
    #[error(
        "the first line could be a title over a column of numbers, or a start or a goal in a map. \
         For a map, give a legend, such as --legend S=start. For a title, use {CHOOSE_TABLE}"
    )]
    LetterOverColumn,
}

/// Keeps track of lines without cells between rows, which may mean that there are several grids.
///
/// The gaps divide the rows into blocks. A row that stands alone is only spacing, so it takes two
/// blocks of several rows to raise a doubt.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gaps {
    rows_in_block: usize,
    /// The byte at which the current block begins.
    block_at: usize,
    has_tall_block: bool,
    second_tall_block: Option<usize>,
}

impl Gaps {
    pub(super) fn note_gap(&mut self) {
        self.rows_in_block = 0;
    }

    pub(super) fn note_row(&mut self, at: usize) {
        self.rows_in_block += 1;
        match self.rows_in_block {
            1 => self.block_at = at,
            2 if !self.has_tall_block => self.has_tall_block = true,
            2 => self.second_tall_block = self.second_tall_block.or(Some(self.block_at)),
            _ => {}
        }
    }

    /// The byte at which a second grid may begin.
    pub(super) fn possible_second_grid(self) -> Option<usize> {
        self.second_tall_block
    }
}
