//! What the names and labels in an input mean, in any case and with or without underscores.

use crate::words::typed_value;
use crate::{Change, Problem, Rule, UnknownName};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Name {
    /// A grid that the judge names so in this problem. `grid` stands for Safe Walk.
    Grid(Problem),
    Rule(&'static str),
    Version,
    Input,
    /// An answer, which yields to an `Expected` one: on a judge's page it is the user's own.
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
            _ => Self::Rule(Rule::KEYS.iter().find(|key| key.replace('_', "") == plain)?),
        })
    }

    pub(super) fn unknown(word: &str) -> UnknownName {
        UnknownName::new(
            "key",
            word,
            Change::keys().chain(["grid", "legend", "expected", "version"]),
        )
    }
}

/// Whether this text is a value that the rule takes.
pub(super) fn is_rule(key: &str, text: &str) -> bool {
    Change::parse(key, &typed_value(text)).is_ok()
}

/// Whether there is a word in the text, and not just letters that could each stand for a cell.
pub(super) fn has_word(text: &str) -> bool {
    let is_word = |letters: &str| {
        letters.len() > 3
            || letters.len() > 1 && letters.contains(|c: char| !c.is_ascii_uppercase())
    };
    text.split(|c: char| !c.is_alphabetic()).any(is_word)
}
