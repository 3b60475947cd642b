//! What the names and labels in an input mean, in any case and with or without underscores.

use super::decode::UNDECODED;
use super::error::{LocatedError, Read};
use crate::words::typed_value;
use crate::{Problem, Rule, UnknownName};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Name {
    /// The name that LeetCode gives the grid of this problem. `grid` stands for Safe Walk.
    Grid(Problem),
    Rule(&'static str),
    Version,
    Input,
    /// An answer. An `Expected` one overrides it, since on LeetCode's page the output is the user's
    /// own.
    Output,
    Expected,
    /// Begins prose that runs to the next input.
    Prose,
    /// Begins what a solution printed, which runs to the next label.
    Stdout,
    /// May be followed by a number or a title that says nothing about the puzzle.
    Remark,
}

impl Name {
    pub(super) fn of(word: &str) -> Option<Self> {
        let plain = word.to_lowercase().replace(['_', '-', ' '], "");
        let names_grid = |problem: &&Problem| problem.grid_name().eq_ignore_ascii_case(&plain);
        Some(match plain.as_str() {
            _ if let Some(&problem) = Problem::ALL.iter().find(names_grid) => Self::Grid(problem),
            "version" => Self::Version,
            "input" | "inputs" | "args" | "输入" | "輸入" => Self::Input,
            "output" | "answer" | "result" | "输出" | "輸出" => Self::Output,
            "expected" | "expectedoutput" | "want" | "预期结果" => Self::Expected,
            "explanation" | "constraints" | "解释" | "解釋" | "提示" => Self::Prose,
            "stdout" => Self::Stdout,
            "example" | "case" | "test" | "testcase" | "level" | "示例" | "id" | "name"
            | "title" | "description" | "comment" | "note" | "notes" | "tags" | "m" | "n"
            | "rows" | "cols" => Self::Remark,
            // These two are rules only as keys of an object, beside its grid.
            "objects" | "message" => return None,
            _ => Self::Rule(Rule::KEYS.iter().find(|key| key.replace('_', "") == plain)?),
        })
    }

    pub(super) fn unknown(word: &str) -> UnknownName {
        UnknownName::new(
            "key",
            word,
            Rule::KEYS.iter().copied().chain(["grid", "legend", "expected", "version"]),
        )
    }
}

/// Whether this text is a value that the rule takes.
pub(super) fn is_rule(key: &str, text: &str) -> bool {
    Rule::parse(key, &typed_value(text)).is_ok()
}

/// Refuses a line that is plainly a rule with a typo in it, such as `helth 2` or `moves fuor`, and
/// that would otherwise be skipped as text. The line begins at byte `at`.
pub(super) fn refuse_mistyped_rule(line: &str, at: usize) -> Read<()> {
    let line = line.trim().trim_end_matches([',', ';', '.']);
    let Some((word, value)) = line.rsplit_once(['=', ':', ' ', '\t']) else { return Ok(()) };
    let has_equals = line.contains('=');
    let word = word.trim_end_matches(['=', ':', ' ', '\t']);
    match Name::of(word) {
        // `Problem Statement` is a heading, so only a problem's name or the like counts.
        Some(Name::Rule("problem")) if !has_equals && !value.contains('_') => Ok(()),
        Some(Name::Rule(key)) if key == "moves" || key == "problem" || is_rule(key, value) => {
            match Rule::parse(key, &typed_value(value)) {
                // The name was written as two words, as in `max moves 3`.
                Ok(_) => Err(LocatedError::at(at, Name::unknown(word))),
                Err(error) => Err(LocatedError::at(at, error)),
            }
        }
        Some(_) => Ok(()),
        None if word.contains(' ') => Ok(()),
        None => {
            let unknown = Name::unknown(word);
            let key =
                if word.eq_ignore_ascii_case("hp") { Some("health") } else { unknown.nearest() };
            let is_typo = key.is_some_and(|key| {
                matches!(Name::of(key), Some(Name::Rule(_))) && (has_equals || is_rule(key, value))
            });
            if is_typo { Err(LocatedError::at(at, unknown)) } else { Ok(()) }
        }
    }
}

/// Whether a character is a letter, or stands for bytes that may have been one.
pub(super) fn is_letter(character: char) -> bool {
    character.is_alphabetic() || character == UNDECODED
}

/// Whether there is a word in the text, and not just letters that could each stand for a cell.
pub(super) fn has_word(text: &str) -> bool {
    let is_word = |letters: &str| {
        letters.len() > 3
            || letters.len() > 1 && letters.contains(|c: char| !c.is_ascii_uppercase())
    };
    text.split(|c: char| !is_letter(c)).any(is_word)
}
