//! A rough scanner for Rhai that never fails, for text that is still being typed.

use std::ops::Range;

/// What a [`Token`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    /// A name or a keyword.
    Word,
    Number,
    /// A string or a character, closed or not.
    Text,
    /// A comment of either kind.
    Comment,
    /// `(`, `[`, `{` or `#{`.
    Open,
    /// `)`, `]` or `}`.
    Close,
    /// Any other single character.
    Symbol,
}

/// A piece of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token<'a> {
    pub(crate) kind: TokenKind,
    pub(crate) text: &'a str,
    /// The byte at which it starts.
    pub(crate) at: usize,
    /// How many brackets are open around it. A bracket is not inside itself.
    pub(crate) depth: usize,
}

impl Token<'_> {
    /// The byte after it.
    pub(crate) fn end(&self) -> usize {
        self.at + self.text.len()
    }
}

/// The tokens of `code`, without the blanks between them.
pub(crate) fn tokens(code: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    let (mut at, mut depth) = (0, 0usize);
    std::iter::from_fn(move || {
        let rest = code[at..].trim_start();
        let (kind, length) = scan(rest)?;
        at = code.len() - rest.len() + length;
        depth = depth.saturating_sub((kind == TokenKind::Close).into());
        let token = Token { kind, text: &rest[..length], at: at - length, depth };
        depth += usize::from(kind == TokenKind::Open);
        Some(token)
    })
}

/// The tokens that are not comments.
pub(crate) fn code_tokens(code: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    tokens(code).filter(|token| token.kind != TokenKind::Comment)
}

/// `code` with each range replaced. They come in order, and one inside an earlier one is left out.
pub(crate) fn edited(code: &str, edits: impl Iterator<Item = (Range<usize>, String)>) -> String {
    let (mut written, mut copied) = (String::new(), 0);
    for (range, replacement) in edits {
        if range.start >= copied {
            written.extend([&code[copied..range.start], &replacement]);
            copied = range.end;
        }
    }
    written + &code[copied..]
}

fn scan(rest: &str) -> Option<(TokenKind, usize)> {
    let run = |from: usize| {
        let length = rest[from..].find(|c: char| !c.is_alphanumeric() && c != '_');
        length.map_or(rest.len(), |length| from + length)
    };
    let line = || rest.find('\n').unwrap_or(rest.len());
    Some(match rest.chars().next()? {
        '/' if rest.starts_with("//") => (TokenKind::Comment, line()),
        '/' if rest.starts_with("/*") => {
            (TokenKind::Comment, rest[2..].find("*/").map_or(rest.len(), |end| end + 4))
        }
        '`' => (TokenKind::Text, rest[1..].find('`').map_or(rest.len(), |end| end + 2)),
        quote @ ('"' | '\'') => {
            let mut escaped = false;
            let end = rest[1..].find(|c| {
                let ends = !escaped && (c == quote || c == '\n');
                escaped = !escaped && c == '\\';
                ends
            });
            (TokenKind::Text, end.map_or(rest.len(), |end| end + 2))
        }
        '#' if rest.starts_with("#{") => (TokenKind::Open, 2),
        '(' | '[' | '{' => (TokenKind::Open, 1),
        ')' | ']' | '}' => (TokenKind::Close, 1),
        '0'..='9' => match rest[run(0)..].strip_prefix('.') {
            Some(decimals) if decimals.starts_with(|c: char| c.is_ascii_digit()) => {
                (TokenKind::Number, run(run(0) + 1))
            }
            _ => (TokenKind::Number, run(0)),
        },
        c if c.is_alphabetic() || c == '_' => (TokenKind::Word, run(0)),
        c => (TokenKind::Symbol, c.len_utf8()),
    })
}
