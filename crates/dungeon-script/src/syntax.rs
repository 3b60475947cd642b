//! A rough scanner for Rhai that never fails, for text that is still being typed.

/// What a [`Token`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TokenKind {
    /// A name or a keyword.
    Word,
    /// A number.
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
#[non_exhaustive]
pub struct Token<'a> {
    /// What it is.
    pub kind: TokenKind,
    /// The piece itself.
    pub text: &'a str,
    /// The byte at which it starts.
    pub at: usize,
    /// How many brackets are open around it. A bracket is not inside itself.
    pub depth: usize,
}

impl Token<'_> {
    /// The byte after it.
    pub fn end(&self) -> usize {
        self.at + self.text.len()
    }
}

/// The tokens of `code`, without the blanks between them.
pub fn tokens(code: &str) -> impl Iterator<Item = Token<'_>> + Clone {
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

fn scan(rest: &str) -> Option<(TokenKind, usize)> {
    let run = |from: usize| {
        from + rest[from..]
            .find(|c: char| !c.is_alphanumeric() && c != '_')
            .unwrap_or(rest.len() - from)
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
