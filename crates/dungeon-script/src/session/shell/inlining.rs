//! Prepares a script that was run with `:run` to stand inside a saved script, which may be in
//! another folder and is run without arguments.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::Script;
use crate::host::script::Arguments;
use crate::syntax::{Edit, Token, TokenKind, code_tokens, edited};

/// The script's code, with the values of its arguments written in and full paths in its imports.
/// `number` tells this run from the others in the transcript.
pub(super) fn self_contained(script: &Script, arguments: &Arguments, number: usize) -> String {
    let given: BTreeMap<String, &str> = arguments
        .values_read()
        .map(|(name, literal)| (Value::from(name).to_string(), literal))
        .collect();
    let lookup = format!("argument_of_run_{number}");
    let tokens: Vec<Token> = code_tokens(script.code()).collect();
    let mut edits = Vec::new();
    let mut needs_lookup = false;
    for (index, token) in tokens.iter().enumerate() {
        let rest = &tokens[index..];
        let is_call = rest.get(1).is_some_and(|next| next.text == "(");
        if token.text == "import" {
            edits.extend(with_full_path(rest, script));
        } else if token.text == "arg" && is_call && !given.is_empty() {
            let is_method = index > 0 && tokens[index - 1].text == ".";
            match plain_call(rest).filter(|_| !is_method) {
                Some((name, end)) => {
                    edits.extend(given.get(name).map(|value| (token.at..end, operand(value))));
                }
                None => {
                    edits.push((token.at..token.end(), lookup.clone()));
                    needs_lookup = true;
                }
            }
        }
    }
    let code = edited(script.code(), edits.into_iter());
    if needs_lookup { [lookup_functions(&lookup, &given), code].concat() } else { code }
}

/// The quoted name and the end of `arg("name", default)`, if the default calls nothing. A default
/// that calls a function must still be evaluated, since it may draw random numbers.
fn plain_call<'a>(tokens: &[Token<'a>]) -> Option<(&'a str, usize)> {
    let [_, open, name, comma, rest @ ..] = tokens else { return None };
    let length = rest.iter().position(|token| token.depth == open.depth)?;
    let calls_nothing = rest[..length].iter().all(|token| token.text != "(");
    let is_plain = name.text.starts_with('"') && comma.text == "," && calls_nothing;
    is_plain.then(|| (name.text, rest[length].end()))
}

/// A literal that can stand beside any operator.
fn operand(literal: &str) -> String {
    let needs_brackets = literal.starts_with('-') || literal.contains("..");
    if needs_brackets { format!("({literal})") } else { literal.to_owned() }
}

/// A function that stands in for `arg`, in the form of a call and of a method.
fn lookup_functions(name: &str, given: &BTreeMap<String, &str>) -> String {
    let cases: String = given.iter().map(|(key, value)| format!("{key} => {value}, ")).collect();
    format!(
        "fn {name}(name, usual) {{ switch name {{ {cases}_ => usual }} }}\n\
         fn {name}(usual) {{ {name}(this, usual) }}\n"
    )
}

fn with_full_path(import: &[Token<'_>], script: &Script) -> Option<Edit> {
    let name = import.get(1).filter(|name| name.kind == TokenKind::Text)?;
    let path = script.folder()?.join(name.text.trim_matches('"'));
    let is_beside = path.exists() || path.with_added_extension("rhai").exists();
    is_beside.then(|| (name.at..name.end(), Value::from(path.display().to_string()).to_string()))
}
