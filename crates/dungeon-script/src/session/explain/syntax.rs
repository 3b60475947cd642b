//! Errors of syntax, most of which come from the habits of other languages.

use rhai::{LexError, ParseErrorType as Fault};

use super::sentence;
use crate::Diagnostic;
use crate::error::Site;

pub(super) fn diagnose(fault: &Fault, site: Option<&Site>) -> Diagnostic {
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
        (_, Some('#')) => "a wall is \"#\" in quotes, and a comment starts with //",
        (Fault::BadInput(LexError::MalformedChar(_)), _) => "a string is written in double quotes",
        _ if rest.starts_with("and ") || rest.starts_with("or ") => {
            "`and` is &&, `or` is ||, and `not` is !"
        }
        (Fault::MissingToken(..) | Fault::AssignmentToInvalidLHS(_), Some('=')) => {
            "options go in a map, as in solve(g, #{moves: \"four\"})"
        }
        (Fault::Reserved(_), _) => "Rhai keeps this word for itself; choose another name",
        (Fault::MissingToken(token, _), Some(',')) if token == "]" => "a cell is g[r][c]",
        _ if line.starts_with("def ") => "a function is written fn name(a, b) { … }",
        (_, Some(':')) if line.contains('{') => "a map starts with #{, as in #{health: 2}",
        (_, Some(':')) if opens_block => "a block is written in braces: if x > 0 { … }",
        _ => return None,
    })
}
