//! The names of a script's arguments, as far as its text shows them.

use std::collections::{BTreeSet, HashSet};

use dungeon_core::Interrupt;

use super::Script;
use crate::host::settings::Bundle;
use crate::syntax::{Token, TokenKind, code_tokens};

/// What the calls of `arg` name, in a script and in the modules that it imports.
#[derive(Debug, Default)]
pub(crate) struct ArgumentNames {
    pub(crate) written: BTreeSet<String>,
    /// Whether some name is only known when the script runs.
    pub(crate) has_computed: bool,
}

impl ArgumentNames {
    pub(crate) fn of(script: &Script, bundle: Bundle, interrupt: &dyn Interrupt) -> Self {
        let mut names = Self::default();
        let mut seen = HashSet::new();
        let mut waiting = vec![script.clone()];
        while let Some(script) = waiting.pop() {
            if !seen.insert(script.identity()) {
                continue;
            }
            for path in names.add_calls(script.code()) {
                match Script::find(script.folder(), &path, bundle, interrupt) {
                    Ok(module) => waiting.push(module),
                    // The script may write this module before it imports it.
                    Err(_) => names.has_computed = true,
                }
            }
        }
        names
    }

    /// Adds the names in some code, and returns the paths that it imports.
    fn add_calls(&mut self, code: &str) -> Vec<String> {
        let tokens: Vec<Token> = code_tokens(code).collect();
        let mut imports = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            let is_method = index > 0 && tokens[index - 1].text == ".";
            let rest = &tokens[index + 1..];
            match (token.text, rest) {
                ("arg", [open, rest @ ..]) if open.text == "(" => match literal_before(",", rest) {
                    Some(name) if !is_method => self.written.extend([name]),
                    _ => self.has_computed = true,
                },
                ("import", _) => match literal_before("as", rest).or(literal_before(";", rest)) {
                    Some(path) => imports.push(path),
                    None => self.has_computed = true,
                },
                ("eval" | "\"arg\"", _) => self.has_computed = true,
                _ => {}
            }
        }
        imports
    }
}

/// The text of the plain string with which these tokens begin, if `follower` comes next.
fn literal_before(follower: &str, tokens: &[Token]) -> Option<String> {
    let [literal, next, ..] = tokens else { return None };
    let is_whole = literal.kind == TokenKind::Text && next.text == follower;
    is_whole.then(|| serde_json::from_str(literal.text).ok())?
}
