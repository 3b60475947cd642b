//! What the reader has to say about an input that it accepts.

/// A choice that the reader made, which the user should hear of.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Note {
    #[error("read each character as a cell; for a column of numbers, choose the format \"table\"")]
    Digits,
    #[error(
        "a grid with no negative cell was taken as a dungeon, where such cells only heal; \
         the other problems are safe_walk, min_path_sum and unique_paths"
    )]
    HarmlessDungeon,
    #[error("a grid of 0s and 1s with a health was taken as safe_walk")]
    SafeWalkByHealth,
    #[error("the {health} after the grid was read as the health to start with")]
    NumberAsHealth { health: i64 },
    #[error(
        "the first {line} counts up, as labels do, but was read as cells; remove it if it is not \
         part of the grid"
    )]
    CountingLabels { line: &'static str },
    #[error(
        "the rows before and after a line without cells were read as one grid; for several grids, \
         put each in brackets"
    )]
    JoinedRows,
    #[error("read each string as a row, and each of its characters as a cell")]
    StringsAsRows,
    #[error("`{key}` is given for some of the grids, and does not hold for the others")]
    RuleForSome { key: &'static str },
    #[error("passed over `{text}`, which names no rule")]
    Skipped { text: String },
    #[error("passed over `{text}` as part of an explanation")]
    GridInProse { text: String },
    #[error("passed over `{text}` as {role}; if it holds cells, write each as a whole number or #")]
    PassedOver { text: String, role: &'static str },
    #[error("left out the {side} column, which is empty; if it holds cells, write 0 or #")]
    EmptyColumn { side: &'static str },
    #[error("more was passed over, from here on")]
    More,
    #[error(
        "dropped the spaces with which every row begins, as an indent; if they are cells, give the rows as a list of strings"
    )]
    Indent,
    #[error(
        "read the first line as a row of starts and goals; if it is a title, choose the format \"table\""
    )]
    LettersAsRow,
    #[error("`{}: {}` was dropped, since the problem is now {problem}", rule.to_json().0, rule.to_json().1)]
    Dropped { rule: crate::Rule, problem: crate::Problem },
}

/// Lines without cells between rows, which may mean that there are several grids.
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
