//! Explains the error when a closure uses a variable while a method is running on it.
//!
//! Rhai says neither which variable that was nor where, so the source is searched for calls of that
//! shape.

use rhai::Position;

use super::MOST_SITES;
use crate::Diagnostic;
use crate::syntax::{Token, TokenKind, code_tokens};
use crate::workarounds::sources::{SourceId, Sources};

/// A call such as `a.retain(|x| x < a[0])`.
struct Call<'a> {
    variable: Token<'a>,
    receiver: &'a str,
    method: &'a str,
}

/// The error, at the calls that could cause it: those in the `running` source, or else in any.
pub(super) fn locked(sources: &Sources, running: Option<SourceId>) -> Diagnostic {
    let mut found: Vec<_> = sources
        .codes()
        .flat_map(|(id, code)| calls(code).into_iter().map(move |call| (id, code, call)))
        .collect();
    if found.iter().any(|&(id, ..)| Some(id) == running) {
        found.retain(|&(id, ..)| Some(id) == running);
    }
    found.truncate(MOST_SITES);
    let what = match &found[..] {
        [(.., call)] => format!("`{}`", call.variable.text),
        _ => "a variable".to_owned(),
    };
    let sites = found.iter().filter_map(|(id, code, call)| {
        let mut lines = code[..call.variable.at].split('\n');
        let line = lines.clone().count();
        let before = lines.next_back()?.chars().count();
        sources.site(*id, Position::new(line.try_into().ok()?, (before + 1).try_into().ok()?))
    });
    let diagnostic =
        Diagnostic::new(format!("a closure uses {what} while a method is being called on it"))
            .at(sites.collect());
    if found.is_empty() {
        return diagnostic.with_help(advice("x", "x", "f"));
    }
    let helps =
        found.iter().map(|(.., call)| advice(call.variable.text, call.receiver, call.method));
    helps.fold(diagnostic, Diagnostic::with_help)
}

fn advice(name: &str, receiver: &str, method: &str) -> String {
    format!(
        "Rhai locks `{name}` during {receiver}.{method}(…); copy it first, as in let old = {name}; \
         and use `old` in the closure"
    )
}

fn calls(code: &str) -> Vec<Call<'_>> {
    let tokens: Vec<_> = code_tokens(code).collect();
    (0..tokens.len())
        .filter(|&at| is_variable(&tokens, at))
        .filter_map(|at| call_on(code, &tokens, at))
        .collect()
}

fn is_variable(tokens: &[Token], at: usize) -> bool {
    tokens[at].kind == TokenKind::Word && (at == 0 || tokens[at - 1].text != ".")
}

/// Follows the chain of methods on the variable at `first`, up to one with a closure that uses that
/// variable.
fn call_on<'a>(code: &'a str, tokens: &[Token<'a>], first: usize) -> Option<Call<'a>> {
    let variable = tokens[first];
    let mut call = None;
    let mut in_closure = false;
    for (at, token) in tokens.iter().enumerate().skip(first + 1) {
        if token.depth > variable.depth {
            in_closure |= token.text == "|";
            if in_closure && is_variable(tokens, at) && token.text == variable.text {
                return call;
            }
        } else if tokens[at - 1].text == "." {
            let receiver = code[variable.at..tokens[at - 1].at].trim_end();
            call = Some(Call { variable, receiver, method: token.text });
            in_closure = false;
        } else if token.depth < variable.depth || ![".", "(", ")", "[", "]"].contains(&token.text) {
            break;
        }
    }
    None
}
