//! A `switch` matches a case that `==` would: `'R'` matches `"R"`, and `1.0` matches `1`.
//!
//! Rhai finds a case by a hash of the value and its type, and keeps only those hashes. So this
//! reads the cases from the text, and enters each under the hashes of its other spellings too.

use std::collections::BTreeSet;

use rhai::{Dynamic, Engine, FLOAT, Stmt};

use crate::strict::context::Context;
use crate::strict::tree::{Node, for_each_node};
use crate::strict::violation::Checked;
use crate::syntax::{Token, TokenKind};
use crate::values::{convert, source_literal};

pub(in crate::strict) fn apply(program: &mut [Stmt], context: &Context) -> Checked {
    let mut aliases = None;
    for_each_node(program, |node| {
        let Node::Statement(Stmt::Switch(parts, _)) = node else { return };
        let cases = &mut parts.1.cases;
        for &(written, other) in &*aliases.get_or_insert_with(|| find_aliases(context)) {
            if let Some(case) = cases.get(&written).cloned() {
                // Where both spellings are cases, each keeps its own.
                cases.entry(other).or_insert(case);
            }
        }
    });
    Ok(())
}

/// The hash of each case in the text, with the hash of an equal value of another type.
fn find_aliases(context: &Context) -> Vec<(u64, u64)> {
    let engine = Engine::new_raw();
    let mut aliases = Vec::new();
    for literal in possible_cases(&context.text.tokens, context.text.code) {
        let Some(written) = hash_of_case(literal) else { continue };
        let Ok(value) = engine.eval_expression::<Dynamic>(literal) else { continue };
        for other in [as_characters(&value), as_strings(&value), as_other_number(&value)] {
            let other = source_literal(&other).and_then(|literal| hash_of_case(&literal));
            aliases.extend(other.map(|other| (written, other)));
        }
    }
    aliases
}

/// The code of each literal that stands before `=>`, `|` or `if`. One that is not a case does no
/// harm.
fn possible_cases<'a>(tokens: &[Token], code: &'a str) -> BTreeSet<&'a str> {
    let tokens: Vec<_> = tokens.iter().filter(|token| token.kind != TokenKind::Comment).collect();
    let mut literals = BTreeSet::new();
    for (index, [last, next]) in tokens.array_windows().enumerate() {
        if !matches!(next.text, "=>" | "|" | "if") {
            continue;
        }
        let before = &tokens[..index];
        let first = match last.kind {
            TokenKind::Number => before.last().filter(|sign| sign.text == "-").or(Some(last)),
            TokenKind::Text => Some(last),
            _ if last.text == "]" => before.iter().rfind(|open| open.depth == last.depth),
            _ => None,
        };
        literals.extend(first.map(|first| &code[first.at..last.end()]));
    }
    literals
}

/// The hash under which a `switch` keeps the case that is written as `literal`.
pub(super) fn hash_of_case(literal: &str) -> Option<u64> {
    let mut engine = Engine::new_raw();
    engine.set_optimization_level(rhai::OptimizationLevel::None);
    let ast = engine.compile(format!("switch x {{ {literal} => 0 }}")).ok()?;
    let Stmt::Switch(parts, _) = ast.statements().first()? else { return None };
    parts.1.cases.keys().next().copied()
}

fn as_characters(value: &Dynamic) -> Dynamic {
    if let Ok(items) = value.as_array_ref() {
        return items.iter().map(as_characters).collect();
    }
    let character = value.as_immutable_string_ref().ok().and_then(|text| text.parse::<char>().ok());
    character.map_or_else(|| value.clone(), Into::into)
}

fn as_strings(value: &Dynamic) -> Dynamic {
    if let Ok(items) = value.as_array_ref() {
        return items.iter().map(as_strings).collect();
    }
    value.as_char().map_or_else(|_| value.clone(), |character| character.to_string().into())
}

fn as_other_number(value: &Dynamic) -> Dynamic {
    match convert::whole(value) {
        Some(number) if value.is_int() => (number as FLOAT).into(),
        Some(number) => number.into(),
        None => value.clone(),
    }
}
