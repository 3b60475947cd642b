//! A variable that a closure uses while a method runs on it. Rhai says neither which, nor where.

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
    let mut found = Vec::from_iter(
        sources
            .codes()
            .flat_map(|(id, code)| calls(code).into_iter().map(move |call| (id, code, call))),
    );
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
        let (line, before) = (lines.clone().count(), lines.next_back()?.chars().count());
        sources.site(*id, Position::new(line.try_into().ok()?, (before + 1).try_into().ok()?))
    });
    let diagnostic =
        Diagnostic::new(format!("a closure uses {what} while a method is being called on it"))
            .at(sites.collect());
    let calls = found.iter().map(|(.., call)| (call.variable.text, call.receiver, call.method));
    let helps =
        calls.chain(found.is_empty().then_some(("x", "x", "f"))).map(|(name, receiver, method)| {
            format!(
                "Rhai locks `{name}` during {receiver}.{method}(…); copy it first, as in let old = {name}; and use `old` in the closure"
            )
        });
    helps.fold(diagnostic, Diagnostic::with_help)
}

fn calls(code: &str) -> Vec<Call<'_>> {
    let tokens = Vec::from_iter(code_tokens(code));
    let is_variable =
        |at: usize| tokens[at].kind == TokenKind::Word && (at == 0 || tokens[at - 1].text != ".");
    let call_on = |first: usize| {
        let (variable, mut method, mut in_closure) = (tokens[first], None, false);
        for (at, token) in tokens.iter().enumerate().skip(first + 1) {
            if token.depth > variable.depth {
                in_closure |= token.text == "|";
                if in_closure && is_variable(at) && token.text == variable.text {
                    let (dot, method): (Token, Token) = method?;
                    return Some(Call {
                        variable,
                        receiver: code[variable.at..dot.at].trim_end(),
                        method: method.text,
                    });
                }
            } else if tokens[at - 1].text == "." {
                (method, in_closure) = (Some((tokens[at - 1], *token)), false);
            } else if token.depth < variable.depth
                || ![".", "(", ")", "[", "]"].contains(&token.text)
            {
                break;
            }
        }
        None
    };
    (0..tokens.len()).filter(|&at| is_variable(at)).filter_map(call_on).collect()
}
