//! Syntax colours, and the bracket that matches the one at the cursor.

use anstyle::{AnsiColor, Style};
use dungeon_script::{Function, Token, TokenKind, tokens};

pub(super) const KEYWORDS: &[&str] = &[
    "let", "const", "fn", "if", "else", "switch", "for", "in", "while", "loop", "do", "until",
    "break", "continue", "return", "throw", "try", "catch", "import", "export", "as", "true",
    "false",
];

const FAINT: Style = Style::new().dimmed();

pub(super) fn faint(text: &str) -> String {
    format!("{FAINT}{text}{FAINT:#}")
}

pub(super) fn paint(line: &str, cursor: Option<usize>) -> String {
    let tokens: Vec<_> = tokens(line).collect();
    let partner = cursor.and_then(|cursor| partner(&tokens, cursor));
    let (mut painted, mut copied) = (String::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        let is_call = tokens.get(index + 1).is_some_and(|next| next.text == "(");
        let style = match token.kind {
            _ if partner == Some(token.at) => Style::new().bold().invert(),
            TokenKind::Word if KEYWORDS.contains(&token.text) => AnsiColor::Magenta.on_default(),
            TokenKind::Word if is_call && Function::named(token.text).is_some() => {
                AnsiColor::Cyan.on_default()
            }
            TokenKind::Number => AnsiColor::Yellow.on_default(),
            TokenKind::Text => AnsiColor::Green.on_default(),
            TokenKind::Comment => FAINT,
            _ => Style::new(),
        };
        painted += &format!("{}{style}{}{style:#}", &line[copied..token.at], token.text);
        copied = token.end();
    }
    painted + &line[copied..]
}

/// Where the partner of the bracket just before the cursor, or else under it, begins.
fn partner(tokens: &[Token<'_>], cursor: usize) -> Option<usize> {
    let is_bracket = |token: &Token<'_>| matches!(token.kind, TokenKind::Open | TokenKind::Close);
    let index = tokens
        .iter()
        .position(|token| is_bracket(token) && (token.at..=token.end()).contains(&cursor))?;
    let is_level = |other: &&Token<'_>| other.depth == tokens[index].depth;
    let found = match tokens[index].kind {
        TokenKind::Open => tokens[index + 1..].iter().find(is_level),
        _ => tokens[..index].iter().rfind(is_level).filter(|other| other.kind == TokenKind::Open),
    };
    found.map(|token| token.at)
}
