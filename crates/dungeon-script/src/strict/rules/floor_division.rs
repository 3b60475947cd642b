//! A comment is refused if Python would read it as a floor division, as in `(lo + hi) // 2`.
//!
//! That is a comment that follows a value on the same line, and whose text is a divisor: code that
//! starts with an integer or a name, and has no words but variables in scope, keys and calls.

use rhai::Engine;

use crate::strict::context::Surroundings;
use crate::strict::text::Text;
use crate::strict::violation::{Checked, Violation};
use crate::syntax::{Token, TokenKind, tokens};

pub(in crate::strict) fn check(text: &Text, surroundings: &Surroundings) -> Checked {
    for (index, comment) in text.tokens.iter().enumerate() {
        let Some(rest) = comment.text.strip_prefix("//") else { continue };
        let before = &text.tokens[..index];
        if !before.last().is_some_and(|last| ends_value_on_line_of(comment, last, text.code)) {
            continue;
        }
        let operator = if rest.starts_with('=') { "/=" } else { "/" };
        let divisor = divisor(rest.strip_prefix('=').unwrap_or(rest), is_in_list(before));
        let is_in_scope =
            |name: &str| surroundings.variables.contains(name) || is_used_in_scope(name, before);
        if is_divisor(divisor, is_in_scope) {
            return Err(Violation {
                at: text.position_of(index),
                message: "`//` starts a comment, so nothing would be divided".to_owned(),
                help: format!(
                    "write {operator} {divisor}, which gives an integer for two integers\n\
                     if this is a comment, move it to a line of its own"
                ),
            });
        }
    }
    Ok(())
}

fn ends_value_on_line_of(comment: &Token, last: &Token, code: &str) -> bool {
    let is_value = match last.kind {
        TokenKind::Number => true,
        TokenKind::Word => last.text == "this" || rhai::is_valid_function_name(last.text),
        _ => matches!(last.text, ")" | "]"),
    };
    is_value && !code[last.end()..comment.at].contains('\n')
}

/// Whether the innermost open bracket holds a list, in which a comma ends an expression.
fn is_in_list(before: &[Token]) -> bool {
    let depth = before.last().map_or(0, |last| last.depth);
    before.iter().rfind(|token| token.depth < depth).is_some_and(|open| open.text != "{")
}

/// The text of a comment, up to where an expression that starts there would end.
fn divisor(comment: &str, is_in_list: bool) -> &str {
    // Python's own comment may follow.
    let comment = comment.split('#').next().unwrap_or(comment);
    let mut open = 0;
    for token in tokens(comment) {
        let is_end = match token.kind {
            TokenKind::Close => open == 0,
            TokenKind::Comment => true,
            _ if token.text == "," => open == 0 && is_in_list,
            _ if token.text == "if" => comment.contains(" else "),
            _ => matches!(token.text, ";" | "{"),
        };
        if is_end {
            return comment[..token.at].trim();
        }
        match token.kind {
            TokenKind::Open => open += 1,
            TokenKind::Close => open -= 1,
            _ => {}
        }
    }
    comment.trim()
}

fn is_divisor(code: &str, is_in_scope: impl Fn(&str) -> bool) -> bool {
    let Some(first) = tokens(code).find(|token| !matches!(token.text, "(" | "-")) else {
        return false;
    };
    let starts_well = match first.kind {
        TokenKind::Number => !first.text.contains('.'),
        kind => kind == TokenKind::Word,
    };
    let is_known = |word: Token| {
        let is_key = code[..word.at].ends_with('.') && !code[..word.at].ends_with("..");
        let is_call = code[word.end()..].starts_with('(');
        is_key || is_call || is_in_scope(word.text)
    };
    starts_well
        && tokens(code).filter(|token| token.kind == TokenKind::Word).all(is_known)
        && Engine::new_raw().compile_expression(code).is_ok()
}

/// Whether the code before a place uses `name` as a variable that is still in scope there.
fn is_used_in_scope(name: &str, before: &[Token]) -> bool {
    // How many closed blocks the search is inside of, going backwards.
    let mut closed_blocks = 0_usize;
    // Whether it is in the head of a block that has closed, such as a function's parameters.
    let mut is_in_closed_head = false;
    for (index, token) in before.iter().enumerate().rev() {
        match token.text {
            "}" => closed_blocks += 1,
            "{" | "#{" if closed_blocks > 0 => {
                closed_blocks -= 1;
                is_in_closed_head = closed_blocks == 0 && token.text == "{";
            }
            _ if closed_blocks > 0 => {}
            "fn" | "for" | "if" | "while" | "switch" | "{" | ";" if is_in_closed_head => {
                is_in_closed_head = false;
            }
            // A function sees no variable outside it.
            "fn" => return false,
            word if word == name && !is_in_closed_head => {
                let is_key = index > 0
                    && before[index - 1].text.ends_with('.')
                    && before[index - 1].text != "..";
                let next = before.get(index + 1).map_or("", |next| next.text);
                if !is_key && !matches!(next, "(" | ":") && !matches!(name, "true" | "false") {
                    return true;
                }
            }
            _ => {}
        }
    }
    false
}
