//! Rhai's errors, in the user's words and with a way forward.

use std::sync::{Arc, Mutex};

use dungeon_core::UnknownName;
use rhai::{EvalAltResult as Rhai, LexError, ParseErrorType, Scope};

use super::reference::{Function, plain_type};
use super::sources::Sources;
use crate::bindings::{DURING, values};
use crate::error::Site;
use crate::runtime::lock;
use crate::{Diagnostic, Error};

const MOST_SITES: usize = 3;

const UNIT_HELP: &str =
    "() is a missing value, such as \"no route\" or an unknown key; give it a default with `??`";

pub(super) struct Explainer<'a> {
    pub(super) scope: &'a Scope<'a>,
    /// The user's own functions.
    pub(super) defined: Vec<Function>,
    pub(super) sources: &'a Sources,
}

/// The message of an error that does not end the script, with the line that it is about.
pub(crate) fn explained(context: &rhai::NativeCallContext, error: Rhai) -> String {
    let sources = context
        .engine()
        .default_tag()
        .read_lock::<Arc<Mutex<Sources>>>()
        .map(|sources| sources.clone())
        .unwrap_or_default();
    match (Explainer { scope: &Scope::new(), defined: Vec::new(), sources: &lock(&sources) })
        .explain(error)
    {
        Error::Refused(diagnostic) | Error::Failed(diagnostic) => diagnostic.render(false),
        other => other.to_string(),
    }
}

impl Explainer<'_> {
    pub(super) fn explain(&self, mut error: Rhai) -> Error {
        let mut positions = vec![error.position()];
        let mut circumstances = Vec::new();
        let mut in_function = false;
        while let Rhai::ErrorInFunctionCall(name, _, inner, _)
        | Rhai::ErrorInModule(name, inner, _) = error
        {
            match name.starts_with(DURING) {
                true => circumstances.push(name),
                false => in_function = true,
            }
            error = *inner;
            positions.push(error.position());
        }
        let mut sites: Vec<Site> =
            positions.iter().rev().filter_map(|&at| self.sources.site(at)).collect();
        sites.dedup_by(|outer, inner| {
            (&outer.file, outer.line, &outer.source) == (&inner.file, inner.line, &inner.source)
        });
        if sites.len() > MOST_SITES {
            sites.drain(MOST_SITES - 1..sites.len() - 1);
        }

        let is_syntax = matches!(error, Rhai::ErrorParsing(..));
        error.clear_position();
        let diagnostic = self.diagnose(error, sites.first(), in_function).at(sites);
        let diagnostic = circumstances.into_iter().fold(diagnostic, Diagnostic::with_help);
        if is_syntax { Error::Refused(diagnostic) } else { Error::Failed(diagnostic) }
    }

    fn diagnose(&self, error: Rhai, site: Option<&Site>, in_function: bool) -> Diagnostic {
        match error {
            Rhai::ErrorRuntime(value, _) => match value.as_immutable_string_ref() {
                Ok(message) => Diagnostic::new(message.as_str()),
                Err(_) => Diagnostic::new(format!("the script threw {}", values::describe(&value))),
            },
            Rhai::ErrorParsing(fault, _) => syntax(&fault, site),
            Rhai::ErrorFunctionNotFound(call, _) => self.no_function(&call),
            Rhai::ErrorVariableNotFound(name, _) => self.no_variable(&name, site, in_function),
            Rhai::ErrorDotExpr(message, _) => no_property(&message),
            Rhai::ErrorStackOverflow(_) => {
                Diagnostic::new("calls are nested past the limit of 4,096")
                    .with_help("a function that calls itself needs a case in which it does not")
            }
            Rhai::ErrorMismatchDataType(wanted, found, _)
            | Rhai::ErrorMismatchOutputType(wanted, found, _) => {
                about_types(format!("expected {}, found {}", plain(&wanted), plain(&found)))
            }
            Rhai::ErrorIndexingType(what, _) => {
                let (kind, index) = what
                    .split_once(" [")
                    .map_or((&*what, None), |(kind, rest)| (kind, rest.split(']').next()));
                let with = index.map(|index| format!(" with {}", plain(index))).unwrap_or_default();
                about_types(format!("cannot index {}{with}", plain(kind)))
            }
            Rhai::ErrorFor(_) => {
                Diagnostic::new("`for` needs a range, an array, a grid or a table to loop over")
            }
            other => Diagnostic::new(sentence(&other.to_string())),
        }
    }

    /// `call` is such as `grid (i64, f64)`.
    fn no_function(&self, call: &str) -> Diagnostic {
        let (name, types) = call.split_once(" (").unwrap_or((call, ")"));
        let name = name.strip_prefix("dungeon::").unwrap_or(name);
        let types: Vec<_> =
            types.strip_suffix(')').unwrap_or(types).split(", ").map(plain).collect();
        if !name.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            return about_types(format!("`{name}` does not work on {}", types.join(" and ")));
        }
        let everything = || self.defined.iter().chain(Function::all()).chain(Function::standard());
        let forms: Vec<_> = everything()
            .filter(|function| function.name() == name)
            .flat_map(Function::typed_signatures)
            .take(8)
            .collect();
        if !forms.is_empty() {
            let diagnostic = about_types(format!("`{name}` cannot take ({})", types.join(", ")));
            return diagnostic.with_help(format!("it takes\n{}", forms.join("\n")));
        }
        if self.scope.get(name).is_some_and(|value| value.flatten_clone().is_fnptr()) {
            return Diagnostic::new(format!("`{name}` is a closure, not a function"))
                .with_help(format!("call it as {name}.call(…)"));
        }
        Diagnostic::new(UnknownName::new("function", name, everything().map(Function::name)))
    }

    fn no_variable(&self, name: &str, site: Option<&Site>, in_function: bool) -> Diagnostic {
        let scope = self.scope;
        if in_function && scope.contains(name) {
            return Diagnostic::new(format!(
                "a function cannot see the variable `{name}` outside it"
            ))
            .with_help(format!(
                "pass it as an argument, or make it a `const` and write global::{name}"
            ));
        }
        let known = scope.iter_raw().map(|(name, ..)| name).chain(["true", "false"]);
        let unknown = UnknownName::new("variable", name, known);
        let after = site.map_or_else(String::new, |site| {
            site.source
                .chars()
                .skip(site.column.saturating_sub(1).saturating_add(name.len()))
                .collect()
        });
        let plainly = Diagnostic::new(format!("unknown variable `{name}`"));
        match Function::named(name) {
            _ if after.trim_start().starts_with('=') && !after.trim_start().starts_with("==") => {
                plainly.with_help(format!("a new variable needs `let`: let {name} = …"))
            }
            _ if unknown.nearest().is_some() => Diagnostic::new(unknown),
            Some(function) => {
                plainly.with_help(format!("it is a function: {}", function.signatures().join(", ")))
            }
            None => plainly,
        }
    }
}

fn plain(kind: &str) -> &str {
    plain_type(kind).unwrap_or(kind)
}

fn about_types(message: String) -> Diagnostic {
    let diagnostic = Diagnostic::new(&message);
    if message.contains(" ()") && !message.ends_with("take ()") || message.contains("(()") {
        diagnostic.with_help(UNIT_HELP)
    } else {
        diagnostic
    }
}

/// One of Rhai's messages, in the style of ours.
fn sentence(message: &str) -> String {
    let mut characters = message.chars();
    characters.next().into_iter().flat_map(char::to_lowercase).chain(characters).collect()
}

/// `message` quotes the property first and the type second.
fn no_property(message: &str) -> Diagnostic {
    let mut quoted = message.split('\'').skip(1).step_by(2);
    let (Some(name), Some(kind)) = (quoted.next(), quoted.next()) else {
        return Diagnostic::new(sentence(message));
    };
    match values::kinds().into_iter().find(|&(ours, _)| ours == kind) {
        Some((_, properties)) if !properties.is_empty() => {
            let unknown = UnknownName::new("property", name, &properties);
            let diagnostic = Diagnostic::new(format!("on a {kind}: {unknown}"));
            match Function::named(name) {
                Some(_) => diagnostic
                    .with_help(format!("`{name}` is a function: write {name}(x) or x.{name}()")),
                None => diagnostic,
            }
        }
        _ if kind == "array" && ["rows", "cols"].contains(&name) => {
            Diagnostic::new(format!("an array has no property `{name}`"))
                .with_help("make it a Grid first, with grid(x)")
        }
        _ => about_types(format!("there is no property `{name}` on {}", plain(kind))),
    }
}

fn syntax(fault: &ParseErrorType, site: Option<&Site>) -> Diagnostic {
    let diagnostic = Diagnostic::new(match fault {
        ParseErrorType::ExprTooDeep => {
            "this is nested too deeply: the limit is a few hundred brackets".to_owned()
        }
        ParseErrorType::UnexpectedEOF => "the code ends too soon".to_owned(),
        other => sentence(&other.to_string()),
    });
    let source = site.map_or("", |site| site.source.trim());
    let rest: String = site
        .iter()
        .flat_map(|site| site.source.chars().skip(site.column.saturating_sub(1)))
        .collect();
    let at = rest.chars().next();
    let help = match fault {
        _ if at == Some('#') => "a wall is \"#\" in quotes, and a comment starts with //",
        ParseErrorType::BadInput(LexError::MalformedChar(_)) => {
            "a string is written in double quotes"
        }
        _ if rest.starts_with("and ") || rest.starts_with("or ") => {
            "`and` is &&, `or` is ||, and `not` is !"
        }
        ParseErrorType::MissingToken(..) | ParseErrorType::AssignmentToInvalidLHS(_)
            if at == Some('=') =>
        {
            "options go in a map, as in solve(g, #{moves: \"four\"})"
        }
        ParseErrorType::Reserved(_) => "Rhai keeps this word for itself; choose another name",
        ParseErrorType::MissingToken(token, _) if token == "]" && at == Some(',') => {
            "a cell is g[r][c]"
        }
        _ if source.starts_with("def ") => "a function is written fn name(a, b) { … }",
        _ if at == Some(':')
            && ["if ", "for ", "while "].iter().any(|word| source.starts_with(word))
            && !source.contains('{') =>
        {
            "a block is written in braces: if x > 0 { … }"
        }
        _ if at == Some(':') && source.contains('{') => "a map starts with #{, as in #{health: 2}",
        _ => return diagnostic,
    };
    diagnostic.with_help(help)
}
