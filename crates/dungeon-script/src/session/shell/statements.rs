//! What can be told about the statements of some code from its tokens alone.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::syntax::{Token, TokenKind, code_tokens};

/// The top-level statements, each with the comments and the white space before it.
pub(super) fn statements(code: &str) -> Vec<&str> {
    const BLOCK_OPENINGS: [&str; 7] = ["if", "for", "while", "loop", "try", "switch", "{"];
    let tokens: Vec<Token> = code_tokens(code).filter(|token| token.depth == 0).collect();
    let mut statements = Vec::new();
    let mut start = 0;
    let mut first_word = None;
    for (index, token) in tokens.iter().enumerate() {
        let Some(next) = tokens.get(index + 1) else { break };
        let is_block = BLOCK_OPENINGS.contains(first_word.get_or_insert(token.text));
        let goes_on =
            ["else", "catch", ";", "{"].contains(&next.text) || next.kind == TokenKind::Text;
        if token.text == ";" || token.text == "}" && is_block && !goes_on {
            statements.push(&code[start..token.end()]);
            start = token.end();
            first_word = None;
        }
    }
    statements.push(&code[start..]);
    statements
}

/// The names that code uses, up to where it declares them itself. If it calls `Fn` or `eval`, the
/// words in its strings count too.
pub(super) fn names_used(code: &str) -> Vec<&str> {
    let tokens: Vec<Token> = code_tokens(code).collect();
    let reads_strings = tokens.iter().any(|token| ["Fn", "eval"].contains(&token.text));
    let mut declared = BTreeSet::new();
    let mut being_declared = None;
    let mut names = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let follows_let = index > 0 && ["let", "const"].contains(&tokens[index - 1].text);
        let is_call = tokens.get(index + 1).is_some_and(|next| next.text == "(");
        match token.kind {
            TokenKind::Word if follows_let && token.depth == 0 => being_declared = Some(token.text),
            TokenKind::Word if is_call || !declared.contains(token.text) => names.push(token.text),
            TokenKind::Text if reads_strings => {
                names.extend(token.text.split(|c: char| !c.is_alphanumeric() && c != '_'));
            }
            _ if token.text == ";" && token.depth == 0 => declared.extend(being_declared.take()),
            _ => {}
        }
    }
    names
}

/// Whether the code has `let name` or `const name` at its top level.
pub(super) fn declares(code: &str, name: &str) -> bool {
    let tokens: Vec<Token> = code_tokens(code).filter(|token| token.depth == 0).collect();
    tokens.array_windows().any(|[keyword, declared]| {
        ["let", "const"].contains(&keyword.text) && declared.text == name
    })
}

/// Whether the code has an assignment to the variable, or to a part of it.
pub(super) fn assigns(code: &str, name: &str) -> bool {
    uses_of(code, name).iter().any(|found| found.is_assignment())
}

/// Whether the code could change a variable that holds no container: by an assignment, by a method,
/// or as the first of several arguments, as in `push(a, 1)`.
pub(super) fn may_change(code: &str, name: &str) -> bool {
    uses_of(code, name).iter().any(|found| {
        let is_first_argument = found.before == "(" && found.callee != "print";
        found.is_assignment() || found.after == "(" || is_first_argument
    })
}

/// The tokens around a mention of a variable, with any keys and indices that follow it.
struct Use<'a> {
    callee: &'a str,
    before: &'a str,
    after: &'a str,
}

impl Use<'_> {
    fn is_assignment(&self) -> bool {
        self.after.ends_with('=') && !["==", "!=", "<=", ">=", "..="].contains(&self.after)
    }
}

fn uses_of<'a>(code: &'a str, name: &str) -> Vec<Use<'a>> {
    let tokens: Vec<Token> = code_tokens(code).collect();
    let text_before =
        |index: usize, distance| index.checked_sub(distance).map_or("", |at| tokens[at].text);
    let mut uses = Vec::new();
    for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.text == name) {
        let mut rest = tokens[index + 1..].iter().filter(|later| later.depth <= token.depth);
        let after = loop {
            match rest.next().map_or("", |next| next.text) {
                // This skips the key, or the closing bracket.
                "." | "?." | "[" => rest.next(),
                other => break other,
            };
        };
        uses.push(Use { callee: text_before(index, 2), before: text_before(index, 1), after });
    }
    uses
}

/// The variable, if the statement does nothing but put a closure in one.
pub(super) fn closure_variable(statement: &str) -> Option<&str> {
    let words: Vec<&str> = code_tokens(statement).take(4).map(|token| token.text).collect();
    match words[..] {
        ["let" | "const", name, "=", "|" | "||"] => Some(name),
        _ => None,
    }
}

/// A statement `import "path" as alias;` at the top level.
pub(super) struct Import<'a> {
    pub(super) alias: &'a str,
    pub(super) span: Range<usize>,
}

pub(super) fn imports_in(code: &str) -> Vec<Import<'_>> {
    let tokens: Vec<Token> = code_tokens(code).filter(|token| token.depth == 0).collect();
    let mut imports = Vec::new();
    for [keyword, path, as_word, alias, end] in tokens.array_windows() {
        let is_import = [keyword.text, as_word.text, end.text] == ["import", "as", ";"];
        if is_import && path.kind == TokenKind::Text {
            imports.push(Import { alias: alias.text, span: keyword.at..end.end() });
        }
    }
    imports
}
