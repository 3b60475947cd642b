//! Finds the code that a closure can reach, so that a journal can tell whether an edit affects it.
//!
//! Rhai resolves a function only when it is called, so it cannot answer this. The search here goes
//! by words: it starts with the closure's text, adds every function and module whose name occurs in
//! the text found so far, and repeats until nothing is added. If that text could call a function by
//! a computed name, every function is added. So it may find too much, but never too little.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rhai::{Module, NativeCallContext, Position, ScriptFuncDef, Shared};

use super::{LAST_LINE, Origin, Source, Sources, by_name};
use crate::host::inputs::digest;
use crate::syntax::{Token, TokenKind, code_tokens, definitions, edited, is_closure};

pub(crate) fn digest_of_code(code: &str) -> u64 {
    // Rhai reads a line end in a string alike on every system.
    let tokens = code_tokens(code).map(|token| token.text.replace("\r\n", "\n"));
    digest(&tokens.collect::<serde_json::Value>().to_string())
}

/// What [`Sources::reach`] finds.
#[derive(Default)]
pub(crate) struct Reach {
    /// Each piece of code, by what a note calls it, with its digest.
    pub(crate) pieces: BTreeSet<(String, u64)>,
    /// The names of the values that the function has captured.
    pub(crate) parameters: Vec<String>,
    /// The names that the code mentions, unless it could come to any.
    pub(crate) words: Option<BTreeSet<String>>,
}

#[derive(Default)]
struct Walk {
    pieces: BTreeSet<(String, u64)>,
    words: BTreeSet<String>,
    calls_any: bool,
    /// Each module reached, with each alias that leads to it.
    modules: BTreeMap<(Origin, String), Option<Shared<Module>>>,
}

impl Walk {
    /// Adds a piece of code, unless it is known already, along with the words in it.
    fn take(&mut self, title: String, code: &str, state: u64) {
        if self.pieces.insert((title, digest_of_code(code) ^ state)) {
            let tokens: Vec<_> = code_tokens(code).collect();
            // A string may hold a name too.
            let words = tokens
                .iter()
                .flat_map(|token| token.text.split(|c: char| !c.is_alphanumeric() && c != '_'));
            self.words.extend(words.map(str::to_owned));
            self.calls_any |= (0..tokens.len()).any(|at| by_name::may_call_any(&tokens, at));
        }
    }

    fn size(&self) -> usize {
        self.pieces.len() + self.modules.len()
    }

    fn mentions(&self, name: &str) -> bool {
        self.calls_any || self.words.contains(name)
    }

    fn may_call(&self, name: &str) -> bool {
        self.mentions(name) || by_name::is_in_rhai_library(name)
    }
}

impl Sources {
    pub(crate) fn reach(&self, function: &str, context: &NativeCallContext) -> Reach {
        let mut walk = Walk::default();
        let in_force = self.in_force(context);
        let home = self
            .all
            .iter()
            .enumerate()
            .rev()
            .find_map(|(id, source)| Some((id, source, source.function(function)?)));
        let closure = home.filter(|_| is_closure(function));
        match closure {
            Some((id, source, closure)) => {
                walk.take("the closure".to_owned(), text_of(source, closure), 0);
                // A pointer does not say which version of a module it came from.
                let mut versions: Vec<_> =
                    in_force.iter().map(|(_, module)| module.clone()).collect();
                while let Some(module) = versions.pop() {
                    versions.extend(module.iter_sub_modules().map(|(_, inner)| inner.clone()));
                    let origin = Origin::of(&module)
                        .filter(|origin| self.all[origin.id].function(function).is_some());
                    walk.modules
                        .extend(origin.map(|origin| ((origin, String::new()), Some(module))));
                }
                // Or its top level is still running.
                if source.is_module && walk.modules.is_empty() {
                    walk.modules.insert((Origin { id, state: 0 }, String::new()), None);
                }
            }
            None => {
                walk.take("the function that is called".to_owned(), function, 0);
                walk.calls_any = is_closure(function)
                    || by_name::may_take_a_name(function)
                    || self
                        .all
                        .iter()
                        .any(|source| source.is_module && source.function(function).is_some());
            }
        }

        // Of those outside modules, a later definition replaces an earlier one.
        let mut own = BTreeMap::new();
        for code in self
            .all
            .iter()
            .filter(|source| !source.is_module && !source.functions.is_empty())
            .map(|source| source.script.code())
        {
            for function in definitions(code) {
                own.insert(
                    (function.name.text, digest_of_code(function.head), function.parameters.len()),
                    &code[function.span],
                );
            }
        }
        loop {
            let size_before = walk.size();
            for (&(name, ..), code) in &own {
                if walk.may_call(name) {
                    walk.take(format!("the function `{name}`"), code, 0);
                }
            }
            self.follow_imports(&mut walk, &in_force);
            if walk.size() == size_before {
                break;
            }
        }
        let parameters = closure
            .iter()
            .flat_map(|(.., closure)| &closure.params)
            .map(ToString::to_string)
            .collect();
        Reach { pieces: walk.pieces, parameters, words: (!walk.calls_any).then_some(walk.words) }
    }

    fn follow_imports(&self, walk: &mut Walk, in_force: &[(String, Shared<Module>)]) {
        let reached: Vec<_> = walk.modules.values().flatten().cloned().collect();
        let inner = reached.iter().flat_map(|module| module.iter_sub_modules());
        for (alias, module) in
            in_force.iter().map(|(alias, module)| (alias.as_str(), module)).chain(inner)
        {
            if let Some(origin) = Origin::of(module).filter(|_| walk.mentions(alias)) {
                walk.modules.insert((origin, alias.to_owned()), Some(module.clone()));
            }
        }
        for (Origin { id, state }, alias) in walk.modules.keys().cloned().collect::<Vec<_>>() {
            let script = &self.all[id].script;
            let code = script.code();
            let name = script.short_name();
            let functions = definitions(code);
            let top_level = edited(
                code,
                functions.iter().map(|function| (function.span.clone(), String::new())),
            );
            let module = if alias.is_empty() {
                format!("the module \"{name}\"")
            } else {
                format!("the module \"{name}\" as `{alias}`")
            };
            walk.take(format!("the top level of {module}, or what it reads"), &top_level, state);
            for function in functions {
                if walk.may_call(function.name.text) {
                    walk.take(
                        format!("the function `{}` of {module}", function.name.text),
                        &code[function.span],
                        0,
                    );
                }
            }
        }
    }
}

/// The text of a closure, or all of the source if that cannot be told.
fn text_of<'a>(source: &'a Source, closure: &ScriptFuncDef) -> &'a str {
    let code = source.script.code();
    let body = closure.body.start_position();
    let parameters = &closure.params;
    let Some(byte) = byte_offset(code, body) else { return code };
    let tokens: Vec<_> = code_tokens(code).collect();
    // Rhai puts what a closure captures before its own parameters.
    let is_it = |(own, span): &(Vec<&str>, Range<usize>)| {
        span.contains(&byte)
            && own.iter().rev().copied().eq(parameters
                .iter()
                .rev()
                .take(own.len())
                .map(|name| name.as_str()))
    };
    (0..tokens.len())
        .filter_map(|at| closure_at(&tokens, at))
        .find(is_it)
        .map_or(code, |(_, span)| &code[span])
}

fn byte_offset(code: &str, at: Position) -> Option<usize> {
    let line = at.line()?;
    let column = at.position()?;
    if line.max(column) >= LAST_LINE {
        return None;
    }
    let start: usize = code.split_inclusive('\n').take(line - 1).map(str::len).sum();
    Some(start + code[start..].char_indices().nth(column - 1)?.0)
}

/// The parameters and the bytes of the closure that begins with this token, if one does.
fn closure_at<'a>(tokens: &[Token<'a>], first: usize) -> Option<(Vec<&'a str>, Range<usize>)> {
    let body = body_at(tokens, first)?;
    let parameters = tokens[first..body]
        .iter()
        .filter(|token| token.kind == TokenKind::Word)
        .map(|token| token.text)
        .collect();
    let depth = tokens[first].depth;
    let mut end = body;
    while let Some(token) = tokens.get(end).filter(|token| {
        token.depth > depth || token.depth == depth && ![",", ";"].contains(&token.text)
    }) {
        // A comma among the parameters of a closure inside it ends nothing.
        end = body_at(tokens, end).filter(|_| token.depth == depth).unwrap_or(end + 1);
    }
    Some((parameters, tokens[first].at..tokens[end - 1].end()))
}

/// Where the body begins, if this token opens a closure and is no operator.
fn body_at(tokens: &[Token], first: usize) -> Option<usize> {
    let follows_value = tokens[..first].last().is_some_and(|before| match before.kind {
        TokenKind::Word => !["return", "throw", "break", "else"].contains(&before.text),
        kind => !matches!(kind, TokenKind::Open | TokenKind::Symbol),
    });
    match tokens[first].text {
        "||" if !follows_value => Some(first + 1),
        "|" if !follows_value => {
            let names = tokens[first + 1..]
                .iter()
                .take_while(|token| token.kind == TokenKind::Word || token.text == ",")
                .count();
            (tokens.get(first + 1 + names)?.text == "|").then_some(first + names + 2)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use rhai::Engine;

    use super::*;
    use crate::Script;

    #[test]
    fn a_closure_is_found_whole_and_alone() {
        for (before, wanted, after) in [
            ("f(e, ", "|t| t.a | b || c", ", 2); g(|t| 1)"),
            ("let x = a | t | b; f(", "|t| { g(1, 2); [3, 4] }", ")"),
            ("s.map(|n| f(\"é\",\r\n", "|t| if n { `${t},` } else { 2 }", "))"),
            ("let c = ", "|t| |a, b| a + b + t", "; 1"),
            ("f(#{k: ", "|t| (|u| u).call(t)", "})"),
            ("f(", "|t| 1 + 2", ")"),
        ] {
            let mut sources = Sources::default();
            let script = Script::new("", [before, wanted, after].concat());
            sources.compile(&Engine::new(), &script, &mut Default::default()).1.unwrap();
            let source = &sources.all[0];
            let found = source.functions.iter().map(|closure| text_of(source, closure));
            assert!(found.clone().any(|found| found == wanted), "{:?}", found.collect::<Vec<_>>());
        }
    }
}
