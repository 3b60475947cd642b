//! The text of the code. Rhai's tree keeps only a position for each node, and drops brackets.

use std::fmt;
use std::sync::Arc;

use rhai::{Expr, Position};

use crate::host::clipped;
use crate::syntax::{Token, TokenKind, tokens};

/// The most characters of code that a message quotes.
const LONGEST_EXCERPT: usize = 60;

pub(super) struct Text<'a> {
    pub(super) code: &'a str,
    /// The tokens, including comments.
    pub(super) tokens: Vec<Token<'a>>,
    /// The position of each token, as a line and a column.
    places: Vec<(usize, usize)>,
    /// A copy of the code for errors that arise after compiling.
    shared: Arc<str>,
}

impl<'a> Text<'a> {
    pub(super) fn new(code: &'a str) -> Self {
        let tokens: Vec<_> = tokens(code).collect();
        let mut places = Vec::with_capacity(tokens.len());
        let mut place = (1, 1);
        let mut counted = 0;
        for token in &tokens {
            for character in code[counted..token.at].chars() {
                place = if character == '\n' { (place.0 + 1, 1) } else { (place.0, place.1 + 1) };
            }
            counted = token.at;
            places.push(place);
        }
        Self { code, tokens, places, shared: code.into() }
    }

    /// The position of the token with this index. Rhai has none past line or column 65,535.
    pub(super) fn position_of(&self, index: usize) -> Position {
        let (line, column) = self.places[index];
        match (u16::try_from(line), u16::try_from(column)) {
            (Ok(line), Ok(column)) => Position::new(line, column),
            _ => Position::NONE,
        }
    }

    /// The index of the token that a position is in.
    fn index_at(&self, position: Position) -> Option<usize> {
        let place = (position.line()?, position.position()?);
        if place.0.max(place.1) >= usize::from(u16::MAX) {
            return None;
        }
        self.places.partition_point(|&start| start <= place).checked_sub(1)
    }

    pub(super) fn token_at(&self, position: Position) -> Option<Token<'a>> {
        self.index_at(position).map(|index| self.tokens[index])
    }

    /// Whether `operand`, itself an operation, is written without brackets of its own inside
    /// `operation`.
    pub(super) fn is_unbracketed(&self, operand: &Expr, operation: &Expr) -> bool {
        match (self.token_at(operand.position()), self.token_at(operation.position())) {
            (Some(inner), Some(outer)) => inner.depth == outer.depth,
            _ => false,
        }
    }

    /// The code of an expression, for a message.
    pub(super) fn quote(&self, expression: &Expr) -> Excerpt {
        let mut first = expression.position();
        let mut last = first;
        expression.walk(&mut Vec::new(), &mut |path| {
            if let Some(position) = path.last().map(|node| node.position())
                && !position.is_none()
            {
                first = first.min(position);
                last = last.max(position);
            }
            true
        });
        Excerpt { code: self.shared.clone(), first, last }
    }

    /// The code from one position to another, widened until its brackets are balanced.
    fn between(&self, first: Position, last: Position) -> Option<&'a str> {
        let mut first = self.index_at(first)?;
        let mut last = self.index_at(last)?;
        let is_call = self.tokens[last].kind == TokenKind::Word
            && self.tokens.get(last + 1).is_some_and(|next| next.text == "(");
        // The sign of a negative number is a token of its own.
        if is_call || self.tokens[last].text == "-" {
            last += 1;
        }
        let depth = self.tokens.get(first..=last)?.iter().map(|token| token.depth).min()?;
        while self.tokens[first].depth > depth {
            first -= 1;
        }
        while self.tokens.get(last)?.depth > depth || self.tokens[last].kind == TokenKind::Open {
            last += 1;
        }
        Some(&self.code[self.tokens[first].at..self.tokens[last].end()])
    }
}

/// A piece of code. Most are never shown, so its text is found only when it is.
#[derive(Clone)]
pub(super) struct Excerpt {
    code: Arc<str>,
    first: Position,
    last: Position,
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = Text::new(&self.code).between(self.first, self.last).unwrap_or("…");
        let lines: Vec<_> = text.lines().map(str::trim).collect();
        f.write_str(&clipped(&lines.join(" "), LONGEST_EXCERPT))
    }
}
