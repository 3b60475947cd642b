//! Whether a text is a listing at all, and where a page's prose ends.

use super::cursor::Cursor;
use crate::read::names::{self, Name};

/// Whether `text` has a list or an object in it, rather than a title with a bracket.
pub(in crate::read) fn is_listing(text: &str) -> bool {
    memchr::memchr3_iter(b'[', b'{', b'(', text.as_bytes())
        .any(|at| opens_data(Cursor { text, at }))
}

fn opens_data(bracket: Cursor<'_>) -> bool {
    let before = bracket.line_behind().trim();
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
            let mut inside = Cursor { at: bracket.at + 1, ..bracket };
            inside.skip_blanks();
            stands_alone && !is_round && !inside.at_word()
        }
    }
}

/// On a page, all before the first `Input` or the first rule is prose, unless it holds data.
pub(super) fn end_of_preamble(text: &str) -> usize {
    const PAGE: usize = 20_000;
    let page = &text[..text.floor_char_boundary(PAGE)];
    let Some(input) = first_line(page, |line| label(line) == Some(Name::Input)) else { return 0 };
    let is_data = |line: &str| line.trim_start().starts_with(['[', '{']) || line.contains("= [[");
    if page[..input].lines().any(is_data) {
        return 0;
    }
    first_line(&page[..input], sets_rule).unwrap_or(input)
}

/// An explanation runs to the next example.
pub(super) fn end_of_prose(text: &str) -> usize {
    let begins_example = |line: &str| {
        matches!(label(line), Some(Name::Input))
            || ["Example", "示例"].contains(&first_word(line))
            || matches!(assignment(line), Some((Name::Grid(_), value)) if value.starts_with('['))
    };
    let mut at = 0;
    for line in text.split_inclusive('\n') {
        // The first line is the rest of the one that the label is on.
        if at > 0 && begins_example(line) {
            return at;
        }
        if let Some(inside) = line.find("Input:") {
            return at + inside;
        }
        at += line.len();
    }
    at
}

/// What a solution printed runs to its answer.
pub(super) fn end_of_stdout(text: &str) -> usize {
    let is_label =
        |line: &str| matches!(label(line), Some(Name::Input | Name::Output | Name::Expected));
    first_line(text, is_label).unwrap_or(text.len())
}

/// Where the first line begins that is `wanted`.
fn first_line(text: &str, wanted: impl Fn(&str) -> bool) -> Option<usize> {
    let mut at = 0;
    text.split_inclusive('\n').find_map(|line| {
        at += line.len();
        wanted(line).then_some(at - line.len())
    })
}

/// The first word after any markup or numbering, and after `Sample`.
fn first_word(line: &str) -> &str {
    let text = line.trim_start_matches(|c: char| " \t*>`-#.)".contains(c) || c.is_ascii_digit());
    Cursor { text: text.strip_prefix("Sample ").unwrap_or(text), at: 0 }.word()
}

fn label(line: &str) -> Option<Name> {
    Name::of(first_word(line))
}

fn assignment(line: &str) -> Option<(Name, &str)> {
    let (word, value) = line.split_once(['=', ':'])?;
    Some((Name::of(word.trim())?, value.trim()))
}

fn sets_rule(line: &str) -> bool {
    matches!(assignment(line), Some((Name::Rule(key), value)) if names::is_rule(key, value))
}
