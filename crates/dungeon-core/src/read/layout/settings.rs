//! Lines such as `health = 2` or `Output: 7` beside a table.

use serde_json::Value;

use super::span::Span;
use crate::Answer;
use crate::read::names::Name;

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
        for line in Span::lines(text).filter(|line| line.text.len() < LONGEST_LINE) {
            let content = line.trim(&[' ', '\t', '*', ',', ';']);
            let found = match settings.last().filter(|last| last.value.text.is_empty()) {
                Some(label) if !content.text.is_empty() => Some((label.name, content)),
                _ => split(content),
            };
            settings.extend(found.map(|(name, value)| Self { line_at: line.at, name, value }));
        }
        settings
    }

    pub(super) fn json(&self) -> Value {
        let text = self.value.text;
        let pair = format!("[{}]", text.trim_matches(['(', ')', '[', ']']));
        let json = if text.contains(',') { &pair } else { text };
        serde_json::from_str(json).unwrap_or_else(|_| text.into())
    }
}

fn split(line: Span<'_>) -> Option<(Name, Span<'_>)> {
    let end = line.text.find(['=', ':', ',', ';', '\t', ' ']).unwrap_or(line.text.len());
    let word = Some(&line.text[..end]).filter(|word| word.starts_with(char::is_alphabetic))?;
    let name = Name::of(word)?;
    let rest = line.after(end);
    let value = rest.trim(&['=', ':', ',', ';', '\t', ' ', '*', '"']);
    let has_sign = rest.text.trim_start().starts_with(['=', ':']);
    let is_number = Answer::from_json(&value.text.into()).is_some();
    // Without a sign, `health,damage` is a header and `Problem 3` a title.
    let is_setting = match name {
        Name::Rule("problem") => has_sign,
        Name::Rule(_) => has_sign || is_number,
        Name::Output | Name::Expected => has_sign || is_number || value.text.is_empty(),
        _ => false,
    };
    is_setting.then_some((name, value))
}
