//! The word that will name the next value.

use crate::read::names::Name;

#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub(super) word: &'a str,
    pub(super) at: usize,
    pub(super) name: Option<Name>,
    /// The `=` or `:` that has followed it.
    pub(super) sign: Option<char>,
}

impl Subject<'_> {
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
    pub(super) fn takes_word(self, word: &str) -> bool {
        match self.name {
            Some(Name::Rule("problem" | "moves")) => self.sign.is_some(),
            _ if self.is_answer() => {
                ["true", "false", "null", "none"].contains(&word.to_lowercase().as_str())
            }
            _ => false,
        }
    }

    /// Whether an unknown word leaves it standing, as the type and the constructor do in
    /// `grid: Vec<Vec<i32>> = vec![`. `rest` is the line after that word.
    pub(super) fn outlasts_word(self, rest: &str) -> bool {
        match self.name {
            Some(Name::Grid(_) | Name::Output | Name::Expected) => true,
            Some(Name::Rule(_)) => !self.is_assigned(),
            _ => self.is_assigned() && !rest.trim_start().starts_with('='),
        }
    }
}
