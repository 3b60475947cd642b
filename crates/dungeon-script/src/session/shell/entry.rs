//! One input of the shell, with what it did to the variables and to the random stream.

use std::collections::BTreeMap;

use rhai::Scope;

use crate::host::stream::Stream;
use crate::syntax::{Token, TokenKind, code_tokens};
use crate::values::{runtime, source_literal};

/// The most random numbers that a saved script draws only to skip them.
const MOST_SKIPPED_DRAWS: u64 = 2_000_000;

pub(super) struct Entry {
    /// The code, ending in a semicolon where a script needs one.
    pub(super) code: String,
    pub(super) line: Line,
    /// The variables that it set or changed.
    pub(super) values: BTreeMap<String, Value>,
}

pub(super) enum Line {
    /// The shell moved to a new seed. The entry has no code.
    Seed(u64),
    Worked {
        /// Where the last expression begins, if its value was shown.
        shown_from: Option<usize>,
        /// The random stream before and after.
        streams: [Stream; 2],
    },
    /// The code failed. Only its functions and the values that it left are saved.
    Failed,
}

/// A variable after a line.
pub(super) struct Value {
    /// Code for the value, if it is plain data of a moderate size.
    pub(super) literal: Option<String>,
    /// Whether the line declared the variable.
    pub(super) is_new: bool,
    pub(super) is_constant: bool,
}

/// The state of the shell just before some code runs.
pub(crate) struct Before {
    /// The variables that the code names, each with the code for its value if there is any.
    literals: BTreeMap<String, Option<String>>,
    pub(super) stream: Stream,
}

impl Before {
    pub(crate) fn running(code: &str, scope: &Scope<'_>) -> Self {
        Self { literals: literals(code, scope), stream: runtime().stream.borrow().clone() }
    }

    /// The variables that `code` has set or changed since.
    pub(super) fn changes(&self, code: &str, scope: &Scope<'_>) -> BTreeMap<String, Value> {
        let tokens: Vec<Token> = code_tokens(code).collect();
        let mut changes = BTreeMap::new();
        for (name, literal) in literals(code, scope) {
            let is_declared = tokens.array_windows().any(|[keyword, declared]| {
                ["let", "const"].contains(&keyword.text)
                    && keyword.depth == 0
                    && declared.text == name
            });
            let old = self.literals.get(&name);
            // Values that have no code cannot be compared, so there the line's text decides.
            let is_set_blindly = literal.is_none() && is_assigned(&name, &tokens);
            if old != Some(&literal) || is_set_blindly {
                let is_new = old.is_none() || is_declared;
                let is_constant = scope.is_constant(&name) == Some(true);
                changes.insert(name, Value { literal, is_new, is_constant });
            }
        }
        changes
    }
}

fn is_assigned(name: &str, tokens: &[Token]) -> bool {
    tokens
        .array_windows()
        .any(|[target, sign]| target.text == name && ["=", "+="].contains(&sign.text))
}

fn literals(code: &str, scope: &Scope<'_>) -> BTreeMap<String, Option<String>> {
    let mut literals = BTreeMap::new();
    for token in code_tokens(code).filter(|token| token.kind == TokenKind::Word) {
        if let Some(value) = scope.get(token.text)
            && !literals.contains_key(token.text)
        {
            literals.insert(token.text.to_owned(), source_literal(value));
        }
    }
    literals
}

impl Entry {
    /// The code, changed so that a script prints the value that the shell showed.
    pub(super) fn code_for_script(&self, is_ans_needed: bool) -> String {
        let Line::Worked { shown_from: Some(start), .. } = self.line else {
            return self.code.clone();
        };
        // The last token is the semicolon, which only a comment can follow.
        let end = code_tokens(&self.code).last().map_or(start, |token| token.at);
        let head = &self.code[..start];
        let expression = self.code[start..end].trim();
        let comment = &self.code[end + 1..];
        let space = if head.is_empty() { "" } else { "\n" };
        if is_ans_needed {
            format!("{head}{space}let ans = {expression};{comment}\nprint(ans);")
        } else {
            format!("{head}{space}print({expression});{comment}")
        }
    }

    /// Lines that move the random stream on as this entry did, unless that would take too long.
    pub(super) fn code_to_skip_draws(&self) -> Option<Vec<String>> {
        let Line::Worked { streams: [before, after], .. } = &self.line else {
            return Some(Vec::new());
        };
        let mut lines = Vec::new();
        let draws = match before.draws_until(after, MOST_SKIPPED_DRAWS) {
            Some(draws) => draws,
            None => {
                lines.push(format!("seed({});", after.seed as i64));
                Stream::new(Some(after.seed)).draws_until(after, MOST_SKIPPED_DRAWS)?
            }
        };
        if draws > 0 {
            lines.push(format!(
                "for draw in 0..{draws} {{ random(); }} // Skips the random numbers that it drew."
            ));
        }
        Some(lines)
    }
}
