//! Whether a text is a listing at all, and where a page's prose ends.

use super::cursor::Cursor;
use crate::read::names::Name;

/// Whether `text` has a list or an object in it, rather than a title with a bracket.
pub(in crate::read) fn is_listing(text: &str) -> bool {
    memchr::memchr3_iter(b'[', b'{', b'(', text.as_bytes())
        .any(|at| opens_data(Cursor { text, at }))
}

fn opens_data(bracket: Cursor<'_>) -> bool {
    let Cursor { text, at } = bracket;
    let near = &text[text.ceil_char_boundary(at.saturating_sub(Cursor::SIGHT))..at];
    let before = near.rsplit('\n').next().unwrap_or(near).trim();
    let in_comment = before.starts_with("//") || before.len() > 1 && before.starts_with('#');
    let stands_alone = matches!(before, "" | "-") || before.ends_with(['=', ':']);
    let is_round = bracket.peek() == Some('(');
    match bracket.depth_of_data() {
        _ if in_comment => false,
        Some(1) => {
            // A table may have an accountant's `(5)`, or a line such as `start = [0, 0]`.
            let inside = bracket.line_ahead().split(')').next().unwrap_or("");
            let name = Name::of(before.trim_end_matches(['=', ':', ' ']));
            stands_alone
                && (!is_round || inside.contains(','))
                && !matches!(name, Some(Name::Rule(_)))
        }
        Some(_) => true,
        None => {
            let mut inside = Cursor { text, at: at + 1 };
            inside.skip_blanks();
            stands_alone && !is_round && !inside.at_word()
        }
    }
}

/// On a page, all before the first line that is labelled `Input` is prose, unless it holds data.
pub(super) fn end_of_preamble(text: &str) -> usize {
    const PAGE: usize = 20_000;
    let page = &text[..text.floor_char_boundary(PAGE)];
    let is_data = |line: &str| line.trim_start().starts_with(['[', '{']) || line.contains("= [[");
    let input = line_labelled(page, |word| Name::of(word) == Some(Name::Input));
    input.filter(|&input| !page[..input].lines().any(is_data)).unwrap_or(0)
}

/// An explanation runs to the next example.
pub(super) fn end_of_prose(text: &str) -> usize {
    let begins_example =
        |word: &str| Name::of(word) == Some(Name::Input) || ["Example", "示例"].contains(&word);
    line_labelled(text, begins_example).unwrap_or(text.len())
}

/// Where the first line begins whose first word `is_label`.
fn line_labelled(text: &str, is_label: impl Fn(&str) -> bool) -> Option<usize> {
    let mut at = 0;
    text.split_inclusive('\n').find_map(|line| {
        let label = line.trim_start_matches([' ', '\t', '*', '>', '`', '-']);
        at += line.len();
        is_label(Cursor { text: label, at: 0 }.word()).then_some(at - line.len())
    })
}
