//! Where typed or pasted code ends.

use rhai::{Engine, ParseErrorType};

use super::paste;
use crate::syntax::{self, Token, TokenKind, code_tokens, edited, tokens};

/// Whether a shell should run `input` now, rather than wait for another line.
///
/// ```
/// assert!(dungeon_script::is_complete("let g = grid(2, 2)"));
/// assert!(!dungeon_script::is_complete("for row in g {"));
/// ```
pub fn is_complete(input: &str) -> bool {
    if paste::is_page(input) {
        return input.matches('[').count() <= input.matches(']').count()
            && !input.trim_end().ends_with('=');
    }
    let Some(last) = tokens(input).last() else { return true };
    if last.is_unclosed || last.is_doc_comment() {
        return false;
    }
    // No further line can mend a string in double quotes that was left open.
    if last.text.strip_prefix('"').is_some_and(|rest| !rest.ends_with('"')) {
        return true;
    }
    if depth_after(last) > 0 {
        return false;
    }
    // The parser runs into the end of `if x` or `1 +`, on the line after the last.
    let text = input.trim_end().to_owned() + "\n";
    Engine::new_raw().compile(&text).err().is_none_or(|error| {
        *error.0 != ParseErrorType::UnexpectedEOF && error.1.line() <= Some(text.lines().count())
    })
}

/// How many brackets are open at the end of some code, unless it ends inside a string or a comment
/// that goes on in the next line.
///
/// ```
/// assert_eq!(dungeon_script::open_brackets("if true { print([1], "), Some(2));
/// assert_eq!(dungeon_script::open_brackets("puzzle(`"), None);
/// ```
pub fn open_brackets(code: &str) -> Option<usize> {
    tokens(code).last().map_or(Some(0), |last| (!last.is_unclosed).then(|| depth_after(last)))
}

fn depth_after(token: Token<'_>) -> usize {
    token.depth + usize::from(token.kind == TokenKind::Open)
}

/// The input in pieces that each run alone. Lines without semicolons are an error as one block.
pub(super) fn pieces(input: &str, compiles: impl Fn(&str) -> bool) -> Vec<&str> {
    let tokens: Vec<_> = code_tokens(input).collect();
    let cuts = tokens.array_windows().filter(|[last, next]| {
        let has_line_end = input[last.end()..next.at].contains('\n');
        let continues = next.text.starts_with(['.', '?', '+', '*', '/', '%', '&', '|', '{'])
            || ["else", "catch", "until"].contains(&next.text);
        // After a semicolon the code is as in a script, where a function may be used
        // before it is defined.
        has_line_end && depth_after(*last) == 0 && last.text != ";" && !continues
    });
    // Rhai joins a line that starts with `[`, `(` or `-` to the one before. Unless it is indented,
    // it was meant to stand alone.
    let is_misread =
        |next: &Token<'_>| ["[", "(", "-"].contains(&next.text) && input[..next.at].ends_with('\n');
    if !cuts.clone().any(|[_, next]| is_misread(next)) && compiles(input) {
        return vec![input];
    }
    let mut pieces = Vec::new();
    let mut start = 0;
    for [last, next] in cuts {
        if compiles(&input[start..last.end()]) && (next.text != "-" || is_misread(next)) {
            // A doc comment stays with its function.
            let doc = syntax::tokens(&input[last.end()..next.at]).find(Token::is_doc_comment);
            let end = doc.map_or(next.at, |doc| last.end() + doc.at);
            pieces.push(input[start..end].trim_end());
            start = end;
        }
    }
    pieces.push(&input[start..]);
    pieces
}

/// The code with `let` before each statement at its top level that assigns to a new name.
pub(super) fn with_lets(code: &str, is_variable: impl Fn(&str) -> bool) -> String {
    let outer: Vec<_> = code_tokens(code).filter(|token| token.depth == 0).collect();
    let mut defined = Vec::new();
    let mut edits = Vec::new();
    for (index, name) in
        outer.iter().enumerate().filter(|(_, name)| rhai::is_valid_identifier(name.text))
    {
        let is_assigned = outer.get(index + 1).is_some_and(|next| next.text == "=");
        match index.checked_sub(1).map_or(";", |before| outer[before].text) {
            "let" | "const" => defined.push(name.text),
            ";" | "}"
                if is_assigned && !is_variable(name.text) && !defined.contains(&name.text) =>
            {
                defined.push(name.text);
                edits.push((name.at..name.at, "let ".to_owned()));
            }
            _ => {}
        }
    }
    edited(code, edits.into_iter())
}
