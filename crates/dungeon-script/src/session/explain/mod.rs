//! Rhai's errors, in the user's words and with a way forward.

mod names;
mod syntax;

use std::sync::{Arc, Mutex};

use rhai::{EvalAltResult as Rhai, NativeCallContext, Position, Scope};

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
pub(crate) fn explained(context: &NativeCallContext, error: Rhai) -> String {
    let tag = context.engine().default_tag();
    let sources = tag.clone().try_cast::<Arc<Mutex<Sources>>>().unwrap_or_default();
    let explainer =
        Explainer { scope: &Scope::new(), defined: Vec::new(), sources: &lock(&sources) };
    match explainer.explain(error) {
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
            if name.starts_with(DURING) {
                circumstances.push(name);
            } else {
                in_function = true;
            }
            error = *inner;
            positions.push(error.position());
        }
        let sites = self.sites(&positions);
        let is_syntax = matches!(error, Rhai::ErrorParsing(..));
        error.clear_position();
        let diagnostic = self.diagnose(error, sites.first(), in_function).at(sites);
        let diagnostic = circumstances.into_iter().fold(diagnostic, Diagnostic::with_help);
        if is_syntax { Error::Refused(diagnostic) } else { Error::Failed(diagnostic) }
    }

    /// The innermost places and the outermost one, from positions that begin with the outermost.
    fn sites(&self, positions: &[Position]) -> Vec<Site> {
        let mut sites: Vec<Site> =
            positions.iter().rev().filter_map(|&at| self.sources.site(at)).collect();
        sites.dedup_by(|outer, inner| {
            (&outer.file, outer.line, &outer.source) == (&inner.file, inner.line, &inner.source)
        });
        if sites.len() > MOST_SITES {
            sites.drain(MOST_SITES - 1..sites.len() - 1);
        }
        sites
    }

    fn diagnose(&self, error: Rhai, site: Option<&Site>, in_function: bool) -> Diagnostic {
        match error {
            Rhai::ErrorRuntime(value, _) => match value.as_immutable_string_ref() {
                Ok(message) => Diagnostic::new(message.as_str()),
                Err(_) => Diagnostic::new(format!("the script threw {}", values::describe(&value))),
            },
            Rhai::ErrorParsing(fault, _) => syntax::diagnose(&fault, site),
            Rhai::ErrorFunctionNotFound(call, _) => self.no_function(&call),
            Rhai::ErrorVariableNotFound(name, _) => self.no_variable(&name, site, in_function),
            Rhai::ErrorDotExpr(message, _) => names::no_property(&message),
            Rhai::ErrorStackOverflow(_) => {
                Diagnostic::new("calls are nested past the limit of 4,096")
                    .with_help("a function that calls itself needs a case in which it does not")
            }
            Rhai::ErrorMismatchDataType(wanted, found, _)
            | Rhai::ErrorMismatchOutputType(wanted, found, _) => {
                about_types(format!("expected {}, found {}", plain(&wanted), plain(&found)))
            }
            Rhai::ErrorIndexingType(what, _) if what.starts_with("Puzzle") => {
                Diagnostic::new("a Puzzle has no rows").with_help("its cells are p.grid[r][c]")
            }
            Rhai::ErrorIndexingType(what, _) if what.starts_with("Table") => {
                Diagnostic::new("a Table is indexed by the number of a row")
                    .with_help("a column is t.column(name)")
            }
            Rhai::ErrorIndexingType(what, _) => about_types(match what.split_once(" [") {
                Some((kind, rest)) => {
                    let index = rest.split(']').next().unwrap_or(rest);
                    format!("cannot index {} with {}", plain(kind), plain(index))
                }
                None => format!("cannot index {}", plain(&what)),
            }),
            Rhai::ErrorFor(_) => {
                Diagnostic::new("`for` needs a range, an array, a grid or a table to loop over")
            }
            other => Diagnostic::new(sentence(&other.to_string())),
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
