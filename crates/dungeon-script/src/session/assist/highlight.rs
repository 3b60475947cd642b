//! Syntax colours, and the bracket that matches the one at the cursor.

use anstyle::{AnsiColor, Style};

use crate::Function;
use crate::syntax::{Token, TokenKind, edited, tokens};

pub(super) const KEYWORDS: &[&str] = &[
    "let", "const", "fn", "if", "else", "switch", "for", "in", "while", "loop", "do", "until",
    "break", "continue", "return", "throw", "try", "catch", "import", "export", "as", "true",
    "false",
];

/// A line of code in a terminal's colours. With a `cursor`, the partner of the
/// bracket there is marked.
pub fn highlight(line: &str, cursor: Option<usize>) -> String {
    let tokens: Vec<_> = tokens(line).collect();
    let partner = cursor.and_then(|cursor| partner(&tokens, cursor));
    let paint = |(index, token): (usize, &Token<'_>)| {
        let is_call = tokens.get(index + 1).is_some_and(|next| next.text == "(");
        let style = match token.kind {
            _ if partner == Some(token.at) => Style::new().bold().invert(),
            TokenKind::Word if KEYWORDS.contains(&token.text) => AnsiColor::Magenta.on_default(),
            TokenKind::Word if is_call && Function::named(token.text).is_some() => {
                AnsiColor::Cyan.on_default()
            }
            TokenKind::Number => AnsiColor::Yellow.on_default(),
            TokenKind::Text => AnsiColor::Green.on_default(),
            TokenKind::Comment => Style::new().dimmed(),
            _ => Style::new(),
        };
        (token.at..token.end(), format!("{style}{}{style:#}", token.text))
    };
    edited(line, tokens.iter().enumerate().map(paint))
}

/// Where the partner of the bracket just before the cursor, or else under it, begins.
fn partner(tokens: &[Token<'_>], cursor: usize) -> Option<usize> {
    let is_bracket = |token: &Token<'_>| matches!(token.kind, TokenKind::Open | TokenKind::Close);
    let touches_cursor = |token: &Token<'_>| (token.at..=token.end()).contains(&cursor);
    let index = tokens.iter().position(|token| is_bracket(token) && touches_cursor(token))?;
    let is_level = |other: &&Token<'_>| other.depth == tokens[index].depth;
    let found = match tokens[index].kind {
        TokenKind::Open => tokens[index + 1..].iter().find(is_level),
        _ => tokens[..index].iter().rfind(is_level).filter(|other| other.kind == TokenKind::Open),
    };
    found.map(|token| token.at)
}
