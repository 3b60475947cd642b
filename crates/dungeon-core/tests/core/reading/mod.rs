//! The reader.

mod doubts;
mod faults;
mod meanings;
mod notes;
mod spellings;

use dungeon_core::{Format, Grid, Never, Reader};
pub(crate) use spellings::{CLASSICS, WALKS};

fn grid(rows: &[&[i64]]) -> Grid {
    Grid::from_numbers(rows).unwrap()
}

fn read_as(format: Format, text: &str) -> Grid {
    Reader::default().format(Some(format)).read(text, &Never).unwrap().into_puzzles()[0]
        .grid()
        .clone()
}

/// The inputs whose result is not the wanted one, with what came instead.
fn failures<'a, T: std::fmt::Debug + 'a>(
    cases: impl IntoIterator<Item = (&'a str, T, bool)>,
) -> Vec<String> {
    let failed = cases.into_iter().filter(|(_, _, is_right)| !is_right);
    failed.map(|(text, got, _)| format!("{text:?} gave {got:?}")).collect()
}
