//! The word before a value, which may name it, and any operator that would change the value.

use super::cursor::Cursor;
use crate::read::names::{Name, is_rule};

/// The last word that was read, which may name the next value.
#[derive(Clone, Copy)]
pub(super) struct Label<'a> {
    pub(super) word: &'a str,
    pub(super) at: usize,
    pub(super) name: Option<Name>,
    /// The `=` or `:` that has followed it.
    pub(super) sign: Option<char>,
}

impl Label<'_> {
    pub(super) fn is_assigned(self) -> bool {
        self.sign == Some('=')
    }

    pub(super) fn is_answer(self) -> bool {
        matches!(self.name, Some(Name::Output | Name::Expected))
    }

    pub(super) fn is_rule(self) -> bool {
        matches!(self.name, Some(Name::Rule(_)))
    }

    /// Whether a value is still to come, even on the next line. A page's labels need no sign.
    pub(super) fn awaits_value(self) -> bool {
        self.sign.is_some() || self.is_answer() || self.name == Some(Name::Input)
    }

    pub(super) fn awaits_rule(self) -> bool {
        self.is_rule() && self.is_assigned()
    }

    /// Whether it names a value, rather than being a word of prose.
    pub(super) fn is_name(self) -> bool {
        self.sign.is_some() || self.name.is_some()
    }

    pub(super) fn names_grid(self) -> bool {
        matches!(self.name, Some(Name::Grid(_)))
    }

    /// Whether a bracket after it holds `row, col`, and is not part of a type.
    pub(super) fn takes_pair(self) -> bool {
        let is_position = matches!(self.name, Some(Name::Rule("start" | "goal")));
        self.awaits_rule() || is_position && self.sign.is_some()
    }

    pub(super) fn takes_text(self) -> bool {
        self.sign.is_some() && (self.is_answer() || self.is_rule())
    }

    /// Whether this bare word is its value, as in `moves = four` or `Output: true`.
    ///
    /// Without a sign, the word must be a valid value and the last of its clause. So `moves four`
    /// is a rule, and "he moves four cells" is prose.
    pub(super) fn takes_word(self, word: &str, ends_clause: bool) -> bool {
        match self.name {
            Some(Name::Rule(key @ ("problem" | "moves"))) => {
                self.sign.is_some() || ends_clause && is_rule(key, word)
            }
            _ if self.is_answer() => {
                ["true", "false", "null", "none"].contains(&word.to_lowercase().as_str())
            }
            _ => false,
        }
    }

    /// Whether an unknown word leaves it in force, as the type and the constructor do in
    /// `grid: Vec<Vec<i32>> = vec![`. `rest` is the line after that word.
    pub(super) fn survives_word(self, rest: &str) -> bool {
        match self.name {
            Some(Name::Grid(_) | Name::Output | Name::Expected) => true,
            Some(Name::Rule(_)) => !self.is_assigned(),
            _ => self.is_assigned() && !rest.trim_start().starts_with('='),
        }
    }
}

/// Such as the `* 3` of `[[0, 0]] * 3`.
pub(super) fn is_arithmetic(after: &str) -> bool {
    let Some(rest) = after.trim_start().strip_prefix(['*', '+', '-', '/', '^']) else {
        return false;
    };
    rest.trim_start_matches(['*', ' ']).starts_with(|c: char| c.is_ascii_digit() || c == '[')
}

/// numpy's `.T`, or MATLAB's `'` where that closes no quotation.
pub(super) fn is_transposition(before: Cursor<'_>, after: &str) -> bool {
    let method =
        after.trim_start_matches(')').strip_prefix('.').map(|text| Cursor { text, at: 0 }.word());
    matches!(method, Some("T" | "transpose"))
        || after.starts_with('\'') && !before.line_behind().contains('\'')
}

/// Whether the `-` here stands right before a grid, as in `-np.array([[1]])`.
pub(super) fn is_negation(minus: Cursor<'_>) -> bool {
    let operand = Cursor { at: minus.at + 1, ..minus };
    minus.line_behind().trim_end().chars().next_back().is_none_or(|c| c == '=' || c == '(')
        && operand.depth_of_data() > Some(1)
}
