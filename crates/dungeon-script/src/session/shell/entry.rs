//! One input of the shell, with what it did to the variables and to the random stream.

use std::collections::{BTreeMap, BTreeSet};

use dungeon_core::Grid;
use rhai::{Dynamic, Scope};

use super::statements::{assigns, declares, may_change};
use crate::host::stream::Stream;
use crate::syntax::{TokenKind, code_tokens};
use crate::values::{container_addresses, object, runtime, source_literal};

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
    /// Whether a closure has captured the variable.
    pub(super) is_captured: bool,
    pub(super) has_container: bool,
    /// The other variables that hold one of the same containers.
    pub(super) shared_with: Vec<String>,
}

impl Value {
    /// The value of a variable that is in the scope.
    pub(super) fn of(name: &str, literal: Option<String>, is_new: bool, scope: &Scope<'_>) -> Self {
        let containers = scope.get(name).map(container_addresses).unwrap_or_default();
        let mut shared_with = Vec::new();
        if !containers.is_empty() {
            for (other, _, value) in scope.iter_raw() {
                if other != name && !container_addresses(value).is_disjoint(&containers) {
                    shared_with.push(other.to_owned());
                }
            }
        }
        let is_constant = scope.is_constant(name) == Some(true);
        let is_captured = scope.get(name).is_some_and(Dynamic::is_shared);
        Self {
            literal,
            is_new,
            is_constant,
            is_captured,
            has_container: !containers.is_empty(),
            shared_with,
        }
    }
}

/// The state of the shell just before some code runs.
pub(crate) struct Before {
    /// The variables that the code could change, each with the code for its value if there is any.
    literals: BTreeMap<String, Option<String>>,
    pub(super) stream: Stream,
}

impl Before {
    pub(crate) fn running(code: &str, scope: &Scope<'_>) -> Self {
        Self { literals: literals(code, scope), stream: runtime().stream.borrow().clone() }
    }

    /// The variables that `code` has set or changed since. If it ran to its end, that includes
    /// those to which it assigned a value that looks the same.
    pub(super) fn changes(
        &self,
        code: &str,
        has_worked: bool,
        scope: &Scope<'_>,
    ) -> BTreeMap<String, Value> {
        let mut changes = BTreeMap::new();
        for (name, literal) in literals(code, scope) {
            let old = self.literals.get(&name);
            // A collection that is too large to write cannot be compared, so the code must tell.
            let may_differ =
                literal.is_none() && is_collection(&name, scope) && may_change(code, &name);
            if old != Some(&literal) || may_differ || has_worked && assigns(code, &name) {
                let is_new = old.is_none() || declares(code, &name);
                let value = Value::of(&name, literal, is_new, scope);
                changes.insert(name, value);
            }
        }
        changes
    }
}

fn is_collection(name: &str, scope: &Scope<'_>) -> bool {
    scope.get(name).is_some_and(|value| {
        let is_container = object(value).is_some_and(|object| object.address().is_some());
        is_container || value.is_array() || value.is_map() || value.is::<Grid>()
    })
}

/// The code for the value of each variable that `code` could change: those that it names, and those
/// that a closure has captured.
fn literals(code: &str, scope: &Scope<'_>) -> BTreeMap<String, Option<String>> {
    let words = code_tokens(code).filter(|token| token.kind == TokenKind::Word);
    let mut names: BTreeSet<&str> = words.map(|token| token.text).collect();
    for (name, _, value) in scope.iter_raw() {
        if value.is_shared() {
            names.insert(name);
        }
    }
    let mut literals = BTreeMap::new();
    for name in names {
        if let Some(value) = scope.get(name) {
            literals.insert(name.to_owned(), source_literal(value));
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

    pub(super) fn draws_random_numbers(&self) -> bool {
        let Line::Worked { streams: [before, after], .. } = &self.line else { return false };
        after.is_used && before != after
    }

    /// Lines that put the random stream where this entry left it, unless that would take too long.
    pub(super) fn code_to_restore_stream(&self) -> Option<Vec<String>> {
        let Line::Worked { streams: [_, after], .. } = &self.line else { return Some(Vec::new()) };
        if !self.draws_random_numbers() {
            return Some(Vec::new());
        }
        let draws = Stream::new(Some(after.seed)).draws_until(after, MOST_SKIPPED_DRAWS)?;
        Some(vec![
            "// This skips the random numbers that had been drawn so far.".to_owned(),
            format!("seed({}); for draw in 0..{draws} {{ random(); }}", after.seed as i64),
        ])
    }
}
