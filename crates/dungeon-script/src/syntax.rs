//! A script's text as tokens, each with its byte offset.
//!
//! Rhai's syntax tree keeps no text, and its positions count characters. This module runs Rhai's
//! own lexer to recover the bytes. It never fails, since the code may still be being typed.

use std::ops::Range;

use rhai::{InputStream, Position, TokenizeState, get_next_token};

/// What a [`Token`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    /// A name or a keyword.
    Word,
    Number,
    /// A string, a character, or the part of a string that lies around a `${…}`.
    Text,
    /// A comment of either kind.
    Comment,
    /// `(`, `[`, `{` or `#{`.
    Open,
    /// `)`, `]` or `}`.
    Close,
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
    /// Whether it is a string or a comment that a further line could close.
    pub(crate) is_unclosed: bool,
}

impl Token<'_> {
    /// The byte after it.
    pub(crate) fn end(&self) -> usize {
        self.at + self.text.len()
    }

    /// Whether it is a comment that Rhai takes as the help of the function after it.
    pub(crate) fn is_doc_comment(&self) -> bool {
        [("///", "////"), ("/**", "/***")]
            .iter()
            .any(|(doc, rule)| self.text.starts_with(doc) && !self.text.starts_with(rule))
    }
}

/// The tokens of `code`, without the blanks between them.
pub(crate) fn tokens(code: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    let mut stream = Stream { code, at: 0 };
    let mut depth = 0usize;
    // The depths at which a `}` leads back into a string.
    let mut interpolations = Vec::new();
    let mut resumes_text = false;
    std::iter::from_fn(move || {
        let rest = if resumes_text { &code[stream.at..] } else { code[stream.at..].trim_start() };
        if rest.is_empty() && !resumes_text {
            return None;
        }
        stream.at = code.len() - rest.len();
        // A minus sign is a token of its own, and not part of a number.
        let mut state = TokenizeState {
            include_comments: true,
            next_token_cannot_be_unary: true,
            ..TokenizeState::default()
        };
        let kind = match rest.as_bytes() {
            _ if resumes_text => TokenKind::Text,
            [b'/', b'/' | b'*', ..] => TokenKind::Comment,
            [b'"' | b'\'' | b'`', ..] | [b'#', b'"' | b'#', ..] => TokenKind::Text,
            [b'(' | b'[' | b'{', ..] | [b'#', b'{', ..] | [b'?', b'[', ..] => TokenKind::Open,
            [b')' | b']' | b'}', ..] => TokenKind::Close,
            [b'0'..=b'9', ..] => TokenKind::Number,
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => TokenKind::Word,
            _ => TokenKind::Symbol,
        };
        let at = stream.at;
        // The lexer would take `()` as one token, and skip some comments.
        if resumes_text {
            state.is_within_text_terminated_by = Some("`".into());
        } else if kind == TokenKind::Comment && rest.starts_with("/*") {
            stream.at += 2;
            state.comment_level = 1;
        }
        if kind == TokenKind::Comment && rest.starts_with("//") {
            stream.at += rest.find('\n').unwrap_or(rest.len());
        } else if kind == TokenKind::Open && rest.starts_with('(') {
            stream.at += 1;
        } else if let (rhai::Token::InterpolatedString(_), _) =
            get_next_token(&mut stream, &mut state, &mut Position::new(1, 1))
        {
            interpolations.push(depth);
        }
        depth = depth.saturating_sub((kind == TokenKind::Close).into());
        resumes_text =
            kind == TokenKind::Close && interpolations.pop_if(|open| *open == depth).is_some();
        let is_unclosed = state.comment_level > 0 || state.is_within_text_terminated_by.is_some();
        let token = Token { kind, text: &code[at..stream.at], at, depth, is_unclosed };
        depth += usize::from(kind == TokenKind::Open);
        Some(token)
    })
}

/// The tokens that are not comments.
pub(crate) fn code_tokens(code: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    tokens(code).filter(|token| token.kind != TokenKind::Comment)
}

pub(crate) fn is_closure(name: &str) -> bool {
    name.starts_with("anon$")
}

/// An `fn`, with its body.
pub(crate) struct Definition<'a> {
    pub(crate) name: Token<'a>,
    /// The name with the type of `this`, if that is stated.
    pub(crate) head: &'a str,
    pub(crate) parameters: Vec<&'a str>,
    pub(crate) span: Range<usize>,
    /// The span, widened to take in the comment lines directly above.
    pub(crate) span_with_comments: Range<usize>,
}

/// Every `fn` at the top level of `code`.
pub(crate) fn definitions(code: &str) -> Vec<Definition<'_>> {
    let all: Vec<_> = code_tokens(code).collect();
    (0..all.len())
        .filter(|&at| all[at].depth == 0 && all[at].text == "fn")
        .filter_map(|at| definition(code, &all, at))
        .collect()
}

/// The definition whose `fn` is the token `all[at]`, unless it is incomplete.
fn definition<'a>(code: &'a str, all: &[Token<'a>], at: usize) -> Option<Definition<'a>> {
    let first = if at > 0 && all[at - 1].text == "private" { at - 1 } else { at };
    let length = all[at..].iter().position(|token| token.depth == 0 && token.text == "}")?;
    let own = &all[at..=at + length];
    let open = own.iter().position(|token| token.text == "(")?;
    let parameters = own[open + 1..].iter().take_while(|token| token.depth > 0);
    let span = all[first].at..own.last()?.end();
    let previous_end = if first > 0 { all[first - 1].end() } else { 0 };
    Some(Definition {
        name: own[open - 1],
        head: &code[own[1].at..own[open].at],
        parameters: parameters.map(|token| token.text).filter(|&text| text != ",").collect(),
        span_with_comments: start_of_comments(code, previous_end..span.start)..span.end,
        span,
    })
}

/// Where the comment lines begin that end a `gap` between two tokens, with no empty line after
/// them.
fn start_of_comments(code: &str, gap: Range<usize>) -> usize {
    let comments: Vec<Token> = tokens(&code[gap.clone()]).collect();
    let mut start = gap.end;
    for comment in comments.iter().rev() {
        let comment_start = gap.start + comment.at;
        let is_adjacent = code[gap.start + comment.end()..start].matches('\n').count() <= 1;
        let line_before = code[..comment_start].rsplit('\n').next().unwrap_or("");
        if !is_adjacent && !comment.is_doc_comment() || !line_before.trim().is_empty() {
            break;
        }
        start = comment_start;
    }
    start
}

/// Some bytes of code, and what is to replace them.
pub(crate) type Edit = (Range<usize>, String);

/// `code` with each range replaced. They come in order, and one inside an earlier one is left out.
pub(crate) fn edited(code: &str, edits: impl Iterator<Item = Edit>) -> String {
    let mut written = String::new();
    let mut copied = 0;
    for (range, replacement) in edits {
        if range.start >= copied {
            written.extend([&code[copied..range.start], &replacement]);
            copied = range.end;
        }
    }
    written + &code[copied..]
}

#[derive(Clone)]
struct Stream<'a> {
    code: &'a str,
    at: usize,
}

impl InputStream for Stream<'_> {
    fn unget(&mut self, last: char) {
        self.at -= last.len_utf8();
    }

    fn get_next(&mut self) -> Option<char> {
        self.peek_next().inspect(|next| self.at += next.len_utf8())
    }

    fn peek_next(&mut self) -> Option<char> {
        self.code[self.at..].chars().next()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_and_comments_end_where_rhai_ends_them() {
        for (code, parts) in [
            ("f() /* a /* b */ c */ -1..2", "f|(|)|/* a /* b */ c */|-|1|..|2"),
            ("#\"a\n\"b\"# //! é\n'\\''", "#\"a\n\"b\"#|//! é|'\\''"),
            ("`(${ #{a: `)`}.a } ]`", "`($|{|#{|a|:|`)`|}|.|a|}| ]`"),
        ] {
            assert_eq!(tokens(code).map(|token| token.text).collect::<Vec<_>>().join("|"), parts);
            assert!(tokens(code).all(|token| !token.is_unclosed), "{code}");
        }
        for code in ["`a", "`${1}", "#\"a\"", "/* /* */", "\"a\\"] {
            assert!(tokens(code).last().unwrap().is_unclosed, "{code}");
        }
    }
}
