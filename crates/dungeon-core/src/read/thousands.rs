//! No-break spaces between digits. Many countries write thousands so, and web pages also use them
//! between cells.

use super::ReadFault;
use super::error::{LocatedError, Read};
use crate::words::excerpt;

const NO_BREAK_SPACES: [char; 4] = ['\u{a0}', '\u{2007}', '\u{2009}', '\u{202f}'];

/// Refuses a number such as `1 200` in a line where spaces may also separate cells.
///
/// This must see the text before its spaces are made plain.
pub(super) fn refuse_ambiguous(text: &str) -> Read<()> {
    let mut line_at = 0;
    for line in text.split_inclusive(['\n', '\r']) {
        if spaces_may_separate_cells(line)
            && let Some(at) = grouped_number(line)
        {
            let fault = ReadFault::AmbiguousSpace { text: excerpt(line[at..].trim_end()) };
            return Err(LocatedError::at(line_at + at, fault));
        }
        line_at += line.len();
    }
    Ok(())
}

fn spaces_may_separate_cells(line: &str) -> bool {
    let line = line.trim_start();
    let is_text = line.starts_with(char::is_alphabetic) || line.starts_with("//");
    line.contains(['[', '{']) || !is_text && !line.contains([',', ';', '\t', '|', '"'])
}

/// Where the first number begins that has one to three digits, a no-break space and three more.
fn grouped_number(line: &str) -> Option<usize> {
    line.match_indices(NO_BREAK_SPACES).find_map(|(at, space)| {
        let before = line[..at].bytes().rev().take_while(u8::is_ascii_digit).count();
        let after = line[at + space.len()..].bytes().take_while(u8::is_ascii_digit).count();
        ((1..=3).contains(&before) && after == 3).then_some(at - before)
    })
}
