//! Lines such as `health = 2` or `Output: 7` beside a table.

use super::fields;
use super::span::Span;
use crate::Answer;
use crate::read::names::{self, Name};

/// A longer line is a row or prose.
const LONGEST_LINE: usize = 200;

pub(super) struct Setting<'a> {
    pub(super) line_at: usize,
    pub(super) name: Name,
    /// Empty for a label whose value is on the next line, which is then a setting of its own.
    pub(super) value: Span<'a>,
}

impl<'a> Setting<'a> {
    pub(super) fn find_all(text: &'a str) -> Vec<Self> {
        let mut settings: Vec<Self> = Vec::new();
        let mut follows_cells = false;
        let mut lists_answers = false;
        for line in Span::lines(text) {
            if line.text.len() >= LONGEST_LINE {
                follows_cells |= !line.text.starts_with(char::is_alphabetic);
                continue;
            }
            let content = line.trim(&[' ', '\t', '*', ',', ';']);
            let is_answer = || Answer::from_json(&content.text.into()).is_some();
            let found = match settings.last() {
                Some(label) if label.value.text.is_empty() && !content.text.is_empty() => {
                    Some((label.name, content))
                }
                // After the cells, a label's answers may go on for a line a case.
                Some(last) if lists_answers && is_answer() => Some((last.name, content)),
                _ if content.text.is_empty() => None,
                _ => split(content, follows_cells).inspect(|(name, _)| {
                    lists_answers = follows_cells && matches!(name, Name::Output | Name::Expected);
                }),
            };
            let is_row = found.is_none() && !content.text.is_empty();
            follows_cells |= is_row && !content.text.starts_with(char::is_alphabetic);
            lists_answers &= !is_row;
            if let Some((name, value)) = found {
                settings.push(Self { line_at: line.at, name, value });
            }
        }
        settings
    }

    pub(super) fn is_answer(&self) -> bool {
        matches!(self.name, Name::Output | Name::Expected)
    }

    pub(super) fn words(&self) -> impl Iterator<Item = Span<'a>> {
        fields::split(self.value, b' ').map(|word| word.trim(&[',']))
    }
}

/// The name and the value of a line that is a setting. Before any cells, a bare `result` is the
/// header of a column and not the label of an answer.
fn split(line: Span<'_>, follows_cells: bool) -> Option<(Name, Span<'_>)> {
    let sample = line.text.strip_prefix("Sample ");
    let line = line.after(line.text.len() - sample.unwrap_or(line.text).len());
    let end = line.text.find(['=', ':', ',', ';', '\t', ' ']).unwrap_or(line.text.len());
    let word = Some(&line.text[..end]).filter(|word| word.starts_with(char::is_alphabetic))?;
    let name = Name::of(word)?;
    let rest = line.after(end);
    let value = rest.trim(&['=', ':', ',', ';', '\t', ' ', '*', '"']);
    let has_sign = rest.text.trim_start().starts_with(['=', ':']);
    let is_number = Answer::from_json(&value.text.into()).is_some();
    let is_setting = match name {
        // Without a sign, `health,damage` is a header and `Problem 3` a title.
        Name::Rule(key) => has_sign || names::is_rule(key, value.text),
        // The number in `Output 1:` only counts the samples.
        Name::Output | Name::Expected
            if !has_sign && (sample.is_some() || rest.text.ends_with(':')) =>
        {
            return Some((name, rest.up_to(0)));
        }
        Name::Output | Name::Expected => {
            has_sign || is_number || value.text.is_empty() && follows_cells
        }
        _ => false,
    };
    is_setting.then_some((name, value))
}
