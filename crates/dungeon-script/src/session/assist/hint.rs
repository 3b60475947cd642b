//! The call that the cursor is inside of, and its arguments.

use super::Vocabulary;
use crate::syntax::{Token, TokenKind, tokens};

/// Further forms are left out once a hint is this long.
const LONGEST: usize = 60;

impl Vocabulary {
    /// The forms of the call in which `code` ends, such as `load(path[, rules])`.
    pub fn hint(&self, code: &str) -> Option<String> {
        let call = Nesting::of(code).call()?;
        let function = self.all_functions().find(|function| function.name() == call.name)?;
        let fits = |form: &Vec<&str>| form.len() > call.argument || call.argument == 0;
        let mut forms: Vec<_> = function.forms().filter(fits).collect();
        forms.dedup();

        let calls = merged(forms).into_iter().map(|list| format!("{}({list})", call.name));
        calls.reduce(|hint, next| {
            let longer = format!("{hint} or {next}");
            if longer.len() <= LONGEST { longer } else { hint }
        })
    }
}

/// Lists of parameters. A form that only adds to the one before shows as a part in brackets.
fn merged(forms: Vec<Vec<&str>>) -> Vec<String> {
    let mut lists: Vec<String> = Vec::new();
    let mut previous = Vec::new();
    for form in forms {
        match lists.last_mut().zip(form.strip_prefix(&previous[..])) {
            Some((list, more)) => {
                let comma = if previous.is_empty() { "" } else { ", " };
                *list += &format!("[{comma}{}]", more.join(", "));
            }
            None => lists.push(form.join(", ")),
        }
        previous = form;
    }
    lists
}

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
        let open = self.tokens[index];
        let name = self.tokens[index.checked_sub(1)?];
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
