//! What the cursor is inside of.

use crate::syntax::{Token, TokenKind, tokens};

/// A call whose closing bracket has not been typed.
pub(super) struct Call<'a> {
    pub(super) name: &'a str,
    /// The argument being typed, from 0. What stands before the dot of a method is the first.
    pub(super) argument: usize,
}

/// The brackets that are open at the end of some code.
pub(super) struct Nesting<'a> {
    pub(super) tokens: Vec<Token<'a>>,
    /// Their indices, outermost first.
    open: Vec<usize>,
}

impl<'a> Nesting<'a> {
    pub(super) fn of(code: &'a str) -> Self {
        let tokens: Vec<_> = tokens(code).collect();
        let mut open = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            match token.kind {
                TokenKind::Open => open.push(index),
                TokenKind::Close => drop(open.pop()),
                _ => {}
            }
        }
        Self { tokens, open }
    }

    pub(super) fn innermost(&self) -> Option<&'a str> {
        self.open.last().map(|&index| self.tokens[index].text)
    }

    /// The innermost call, unless a block has begun inside it.
    pub(super) fn call(&self) -> Option<Call<'a>> {
        let outward = self.open.iter().copied().rev();
        outward
            .take_while(|&index| self.tokens[index].text != "{")
            .find_map(|index| self.call_at(index))
    }

    /// The call that the bracket at `index` opens, if it opens one.
    fn call_at(&self, index: usize) -> Option<Call<'a>> {
        let (open, name) = (self.tokens[index], self.tokens[index.checked_sub(1)?]);
        let before = index.checked_sub(2).map_or("", |index| self.tokens[index].text);
        if open.text != "(" || name.kind != TokenKind::Word || before == "fn" {
            return None;
        }
        let mut in_parameters = false;
        let own = self.tokens[index..].iter().filter(|token| token.depth == open.depth + 1);
        let commas = own.filter(|token| {
            in_parameters ^= token.text == "|";
            token.text == "," && !in_parameters
        });
        Some(Call { name: name.text, argument: commas.count() + usize::from(before == ".") })
    }
}
