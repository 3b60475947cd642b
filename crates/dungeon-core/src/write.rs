//! Puzzles as text that [`Reader`](crate::Reader) reads back equal.

use std::fmt::{self, Display};

use crate::Puzzle;

/// The version of the saved form of a puzzle.
pub(crate) const VERSION: i64 = 1;

impl Puzzle {
    /// The saved form: a JSON object on one line.
    ///
    /// ```
    /// use dungeon_core::{Grid, Puzzle};
    ///
    /// let puzzle = Puzzle::from(Grid::from_numbers([[0, -3]])?);
    /// let saved = r#"{"version":1,"problem":"dungeon","grid":[[0,-3]]}"#;
    /// assert_eq!(puzzle.json().to_string(), saved);
    /// # Ok::<(), dungeon_core::GridError>(())
    /// ```
    pub fn json(&self) -> impl Display {
        fmt::from_fn(|f| {
            let problem = self.problem();
            let grid = self.grid().json();
            write!(f, r#"{{"version":{VERSION},"problem":"{problem}","grid":{grid}"#)?;
            let expected = self.expected().map(|answer| ("expected", answer.to_json()));
            let settings = self.stated_settings();
            for (key, value) in settings.map(|setting| setting.to_json()).chain(expected) {
                write!(f, r#","{key}":{value}"#)?;
            }
            f.write_str("}")
        })
    }
}
