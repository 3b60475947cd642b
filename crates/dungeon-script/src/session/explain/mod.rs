//! Rhai's errors, in the user's words and with a way forward.

mod locks;
mod names;

use rhai::{EvalAltResult as Rhai, LexError, ParseErrorType as Fault, Position, Scope};

use super::library::KINDS;
use super::reference::{Function, plain_type};
use crate::host::error::Site;
use crate::puzzles::bindings::LACKED_TABLE;
use crate::values::{self, DURING};
use crate::workarounds::sources::{SourceId, Sources};
use crate::{Diagnostic, Error, strict};

const MOST_SITES: usize = 3;

const UNIT_HELP: &str = "() is a missing value, such as \"no route\" or a key that a map lacks; \
     give it a default with `??`";

const NO_TABLE_HELP: &str = "`.dp` was (): where cells act once, change or carry, what a cell \
     needs depends on how and when he comes to it, so there is no table";

pub(super) const SOLUTION_HELP: &str = "to test a solution in another language, save it and run \
    `dungeon check FILE`; a function here is written fn name(a, b) { … }";

/// Whether a line opens a function or a class, as LeetCode's languages do and Rhai cannot.
pub(super) fn is_foreign_definition(line: &str) -> bool {
    let openings = ["def ", "class ", "public class ", "impl ", "function "];
    let mut names = openings.iter().filter_map(|opening| line.trim_start().strip_prefix(opening));
    names.any(|name| name.starts_with(|c: char| c.is_alphabetic() || c == '_'))
}

pub(super) struct Explainer<'a> {
    pub(super) scope: &'a Scope<'a>,
    /// The user's own functions.
    pub(super) defined: Vec<Function>,
    pub(super) sources: &'a Sources,
}

/// The message of an error that does not end the script, with the line that it is about.
pub(super) fn caught(sources: &Sources, error: Rhai) -> String {
    match (Explainer { scope: &Scope::new(), defined: Vec::new(), sources }).explain(error, None) {
        Error::Refused(diagnostic) | Error::Failed(diagnostic) => diagnostic.render(false),
        other => other.to_string(),
    }
}

impl Explainer<'_> {
    /// `id` is the source that the outermost position is in, if that is known.
    pub(super) fn explain(&self, mut error: Rhai, mut id: Option<SourceId>) -> Error {
        let mut places = vec![(id, error.position())];
        let mut circumstances = Vec::new();
        let mut in_function = false;
        loop {
            error = match error {
                Rhai::ErrorInFunctionCall(name, _, inner, _) if name.starts_with(DURING) => {
                    circumstances.push(name);
                    *inner
                }
                Rhai::ErrorInFunctionCall(name, source, inner, _) => {
                    in_function = true;
                    // The positions inside `eval` are in its string.
                    id = self
                        .sources
                        .of_function(&name, inner.position(), &source)
                        .or(id)
                        .filter(|_| name != "eval");
                    *inner
                }
                Rhai::ErrorInModule(source, inner, _) => {
                    in_function = true;
                    id = self.sources.labelled(&source);
                    *inner
                }
                _ => break,
            };
            places.push((id, error.position()));
        }
        let sites = self.sites(&places);
        let is_syntax = matches!(error, Rhai::ErrorParsing(..));
        error.clear_position();
        let diagnostic = match error {
            Rhai::ErrorDataRace(..) => locks::locked(self.sources, id),
            Rhai::ErrorAssignmentToConstant(..) | Rhai::ErrorNonPureMethodCallOnConstant(..)
                if !circumstances.is_empty() =>
            {
                let line = sites.first().map_or("", |site| &site.source[..site.span.end]);
                of_text(&strict::change_in_trial(line)).at(sites)
            }
            error => self.diagnose(error, sites.first(), in_function).at(sites),
        };
        let diagnostic = circumstances.into_iter().fold(diagnostic, Diagnostic::with_help);
        if is_syntax { Error::Refused(diagnostic) } else { Error::Failed(diagnostic) }
    }

    /// The places to show, innermost first. `places` begins with the outermost. Of a long chain of
    /// calls, the middle is left out.
    fn sites(&self, places: &[(Option<SourceId>, Position)]) -> Vec<Site> {
        let mut sites: Vec<Site> =
            places.iter().rev().filter_map(|&(id, at)| self.sources.site(id?, at)).collect();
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
                Ok(message) => of_text(&message),
                Err(_) => Diagnostic::new(format!("the script threw {}", values::describe(&value))),
            },
            Rhai::ErrorParsing(Fault::BadInput(LexError::ImproperSymbol(_, text)), _)
                if values::split_help(&text).is_some() =>
            {
                of_text(&text)
            }
            Rhai::ErrorAssignmentToConstant(name, _) if name.is_empty() => {
                Diagnostic::new("a constant cannot be changed")
            }
            Rhai::ErrorNonPureMethodCallOnConstant(method, _) => Diagnostic::new(format!(
                "`{method}` cannot change a constant or a read-only property"
            ))
            .with_help(format!("change a copy: let copy = …; copy.{method}(…)")),
            Rhai::ErrorParsing(fault, _) => of_syntax(&fault, site),
            Rhai::ErrorFunctionNotFound(call, _) => self.no_function(&call),
            Rhai::ErrorVariableNotFound(name, _) => self.no_variable(&name, site, in_function),
            Rhai::ErrorDotExpr(message, _) => names::no_property(&message),
            Rhai::ErrorStackOverflow(_) => {
                Diagnostic::new("calls are nested past the limit of 4,096")
                    .with_help("check that the recursive function has a base case")
            }
            Rhai::ErrorMismatchDataType(wanted, found, _)
            | Rhai::ErrorMismatchOutputType(wanted, found, _) => {
                about_types(format!("expected {}, found {}", plain(&wanted), plain(&found)))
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
            Rhai::ErrorFor(_) => Diagnostic::new(
                "`for` needs a range, an array, a grid, a table or a container to loop over",
            )
            .with_help("for a map, loop over m.keys()"),
            other => Diagnostic::new(sentence(&other.to_string())),
        }
    }
}

/// One of our own errors, whose text may come with help.
fn of_text(text: &str) -> Diagnostic {
    match values::split_help(text) {
        Some((message, help)) => Diagnostic::new(message).with_help(help),
        None => Diagnostic::new(text),
    }
}

fn plain(kind: &str) -> &str {
    let ours = KINDS.iter().find(|ours| (ours.rust_name)() == kind);
    ours.map(|ours| ours.name).or_else(|| plain_type(kind)).unwrap_or(kind)
}

fn about_types(message: String) -> Diagnostic {
    let diagnostic = Diagnostic::new(&message);
    if message.starts_with("cannot index ()") && LACKED_TABLE.get() {
        diagnostic.with_help(NO_TABLE_HELP)
    } else if message.starts_with("expected bool, found") && !message.ends_with("()") {
        diagnostic.with_help("a condition must be true or false, as in !a.is_empty() or n != 0")
    } else if message == "expected integer, found range" {
        diagnostic.with_help("a slice of an array is a.extract(1..3)")
    } else if message.starts_with("cannot index") && message.ends_with("with range") {
        diagnostic.with_help("a part of a grid is cropped(g, rows, cols), with two ranges")
    } else if message.contains(" ()") && !message.ends_with("take ()") || message.contains("(()") {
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

/// Most errors of syntax come from the habits of other languages.
fn of_syntax(fault: &Fault, site: Option<&Site>) -> Diagnostic {
    let diagnostic = match fault {
        Fault::ExprTooDeep => {
            Diagnostic::new("this is nested too deeply: the limit is a few hundred brackets")
        }
        Fault::UnexpectedEOF => Diagnostic::new("the code ends too soon"),
        other => Diagnostic::new(sentence(&other.to_string())),
    };
    match site.and_then(|site| help(fault, site.source.trim(), site.rest())) {
        Some(help) => diagnostic.with_help(help),
        None => diagnostic,
    }
}

/// `rest` is the `line` from the fault on.
fn help(fault: &Fault, line: &str, rest: &str) -> Option<&'static str> {
    let opens_block = ["if ", "for ", "while "].iter().any(|word| line.starts_with(word));
    Some(match (fault, rest.chars().next()) {
        _ if line.contains(['\u{a0}', '\u{2007}', '\u{202f}']) && is_odd_space(fault, rest) => {
            "this line has a no-break space, as text copied from a web page often has; type a \
             plain space in its place"
        }
        _ if is_foreign_definition(line) => SOLUTION_HELP,
        _ if ["f\"", "f'"].iter().any(|opening| opens_word(line, opening)) => {
            "an f-string is written between backticks: `x is ${x}`"
        }
        _ if rest.starts_with("for ") && line.contains('[') => {
            "a comprehension is written (0..n).map(|i| …), or grid(rows, cols, |r, c| …)"
        }
        _ if rest.starts_with("=>") || opens_word(line, "lambda ") => {
            "a closure is written |x| x + 1"
        }
        _ if line.starts_with("let [")
            || line.starts_with("let (")
            || line.starts_with('[') && line.contains("] = ") =>
        {
            "set one variable at a time; to swap, write let old = a; a = b; b = old"
        }
        (_, Some(':')) if line.contains("${") => "to round in a string, write `${round(x, 2)}`",
        (_, Some(mark @ (',' | '='))) if is_unpacking(line, mark) => {
            "set one variable at a time: m = g.rows; n = g.cols"
        }
        _ if line.starts_with("for ") && rest.starts_with("#{") => "for a map, loop over m.keys()",
        (_, Some(':')) if line.contains('[') && !line.contains('{') && !opens_block => {
            "a slice of an array is a.extract(1..3)"
        }
        (_, Some('#')) => "a wall is \"#\" in quotes, and a comment starts with //",
        (Fault::BadInput(LexError::MalformedChar(_)), _) => "a string is written in double quotes",
        _ if rest.starts_with("and ") || rest.starts_with("or ") => {
            "`and` is &&, `or` is ||, and `not` is !"
        }
        (Fault::MissingToken(..) | Fault::AssignmentToInvalidLHS(_), Some('=')) => {
            "options go in a map, as in solve(g, #{moves: \"four\"})"
        }
        (Fault::Reserved(_), _) => "this word is reserved in Rhai; choose another name",
        (Fault::MissingToken(token, _), Some(',')) if token == "]" => "a cell is g[r][c]",
        (_, Some(':')) if line.contains('{') => "a map starts with #{, as in #{health: 2}",
        (_, Some(':')) if opens_block => "a block is written in braces: if x > 0 { … }",
        _ => return None,
    })
}

/// Whether the fault is at white space that Rhai does not take as such.
fn is_odd_space(fault: &Fault, rest: &str) -> bool {
    let is_odd = |c: char| c.is_whitespace() && !c.is_ascii();
    let found = match fault {
        Fault::BadInput(LexError::UnexpectedInput(found)) => found,
        _ => rest,
    };
    found.starts_with(is_odd)
}

fn opens_word(line: &str, opening: &str) -> bool {
    line.match_indices(opening).any(|(at, _)| !line[..at].ends_with(char::is_alphanumeric))
}

/// As `m, n = 2, 3` is at its comma, and `m = n = 0` at its second sign.
fn is_unpacking(line: &str, mark: char) -> bool {
    let names = line.match_indices('=').nth(usize::from(mark == '=')).map(|(at, _)| &line[..at]);
    names.is_some_and(|names| names.contains(mark) && !names.contains(['[', '(']))
}
