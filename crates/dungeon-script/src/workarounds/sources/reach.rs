//! Rhai finds a function by its name only when it is called, so it cannot say what code a closure
//! can reach. This goes by names alone, so it may find too much, but never too little.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rhai::Position;

use super::{LAST_LINE, Source, SourceId, Sources};
use crate::host::inputs::digest;
use crate::workarounds::syntax::{Token, TokenKind, code_tokens, definitions, edited, is_closure};

/// Code with one of these can come to any function by its name.
const BY_ANY_NAME: [&str; 4] = ["eval", "Fn", "is_def_fn", "get_fn_metadata_list"];
/// These take a function's name in place of a closure.
const BY_NAME: [&str; 10] =
    ["map", "filter", "some", "all", "dedup", "reduce", "reduce_rev", "sort", "drain", "retain"];
/// Rhai calls these for `in` and for printing.
const UNSAID: [&str; 3] = ["contains", "to_string", "to_debug"];

pub(crate) fn digest_of_code(code: &str) -> u64 {
    // Rhai reads a line end in a string alike on every system.
    let tokens = code_tokens(code).map(|token| token.text.replace("\r\n", "\n"));
    digest(&serde_json::Value::from_iter(tokens).to_string())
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
    /// Each module reached, with the aliases that lead to it.
    modules: BTreeSet<(SourceId, String)>,
}

impl Walk {
    fn take(&mut self, title: String, code: &str, state: u64) {
        if self.pieces.insert((title, digest_of_code(code) ^ state)) {
            let tokens = Vec::from_iter(code_tokens(code));
            // A string may hold a name too.
            let words = tokens
                .iter()
                .flat_map(|token| token.text.split(|c: char| !c.is_alphanumeric() && c != '_'));
            self.words.extend(words.map(str::to_owned));
            self.calls_any |= (0..tokens.len()).any(|at| calls_by_name(&tokens[at..]));
        }
    }

    fn mentions(&self, name: &str) -> bool {
        self.calls_any || self.words.contains(name) || UNSAID.contains(&name)
    }
}

fn calls_by_name(tokens: &[Token]) -> bool {
    let [name, open, rest @ ..] = tokens else { return false };
    let mut arguments = rest.iter().take_while(|token| token.depth > open.depth).peekable();
    open.text == "("
        && (BY_ANY_NAME.contains(&name.text)
            || BY_NAME.contains(&name.text)
                && arguments.peek().is_some()
                && !arguments.any(|token| ["|", "||"].contains(&token.text)))
}

impl Sources {
    pub(crate) fn reach(&self, function: &str) -> Reach {
        let mut walk = Walk::default();
        let home = self.all.iter().enumerate().rev().find_map(|(id, source)| {
            let (_, body, parameters) =
                source.functions.iter().find(|(own, ..)| own == function)?;
            Some((id, source, *body.start(), parameters))
        });
        match home.filter(|_| is_closure(function)) {
            Some((id, source, body, parameters)) => {
                walk.take("the closure".to_owned(), closure(source, body, parameters), 0);
                walk.modules.extend(source.is_module.then(|| (id, String::new())));
            }
            None => {
                walk.take("the function that is called".to_owned(), function, 0);
                // A function's pointer does not say which module it came from.
                walk.calls_any = is_closure(function)
                    || self.all.iter().any(|source| source.is_module && source.has(function));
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
        let mut size = None;
        while size.replace((walk.pieces.len(), walk.modules.len()))
            != Some((walk.pieces.len(), walk.modules.len()))
        {
            for (&(name, ..), code) in &own {
                if walk.mentions(name) {
                    walk.take(format!("the function `{name}`"), code, 0);
                }
            }
            self.follow_imports(&mut walk);
        }
        let parameters = home
            .filter(|_| is_closure(function))
            .map(|(.., parameters)| parameters.clone())
            .unwrap_or_default();
        Reach { pieces: walk.pieces, parameters, words: (!walk.calls_any).then_some(walk.words) }
    }

    fn follow_imports(&self, walk: &mut Walk) {
        for link in &self.links {
            let is_in_reach = !self.all[link.importer].is_module
                || walk.modules.iter().any(|&(id, _)| id == link.importer);
            if is_in_reach && walk.mentions(&link.alias) {
                walk.modules.insert((link.module, link.alias.to_string()));
            }
        }
        for (id, alias) in walk.modules.clone() {
            let Source { script, state, .. } = &self.all[id];
            let (code, name) = (script.code(), script.short_name());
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
            walk.take(format!("the top level of {module}, or what it reads"), &top_level, *state);
            for function in functions {
                if walk.mentions(function.name.text) {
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

impl Source {
    fn has(&self, function: &str) -> bool {
        self.functions.iter().any(|(own, ..)| own == function)
    }
}

/// The text of the closure whose body begins here, or all of the source if that cannot be told.
fn closure<'a>(source: &'a Source, body: Position, parameters: &[String]) -> &'a str {
    let code = source.script.code();
    let byte = || {
        let (line, column) = body
            .line()
            .zip(body.position())
            .filter(|&(line, column)| line.max(column) < LAST_LINE)?;
        let start: usize = code.split_inclusive('\n').take(line - 1).map(str::len).sum();
        Some(start + code[start..].char_indices().nth(column - 1)?.0)
    };
    let (Some(byte), tokens) = (byte(), Vec::from_iter(code_tokens(code))) else { return code };
    // Rhai puts what a closure captures before its own parameters.
    let is_it = |(own, span): &(Vec<&str>, Range<usize>)| {
        span.contains(&byte) && own.iter().rev().eq(parameters.iter().rev().take(own.len()))
    };
    (0..tokens.len())
        .filter_map(|at| closure_at(&tokens, at))
        .find(is_it)
        .map_or(code, |(_, span)| &code[span])
}

/// The parameters and the bytes of the closure that begins with this token, if one does.
fn closure_at<'a>(tokens: &[Token<'a>], first: usize) -> Option<(Vec<&'a str>, Range<usize>)> {
    let body = body_at(tokens, first)?;
    let parameters = tokens[first..body]
        .iter()
        .filter(|token| token.kind == TokenKind::Word)
        .map(|token| token.text)
        .collect();
    let (depth, mut end) = (tokens[first].depth, body);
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
            sources.compile(&Engine::new(), &script, false).1.unwrap();
            let source = &sources.all[0];
            let found = source
                .functions
                .iter()
                .map(|(_, body, parameters)| closure(source, *body.start(), parameters));
            assert!(found.clone().any(|found| found == wanted), "{:?}", Vec::from_iter(found));
        }
    }
}
