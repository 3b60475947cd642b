//! The scripts that have been compiled, each under an id.
//!
//! Rhai's positions do not say which script they are in, and a function can fail long after the
//! line or the module that defined it. So each source lists its functions and its imports.

use std::ops::RangeInclusive;

use rhai::{AST, ASTNode, Engine, ImmutableString, Position, Stmt};

use super::syntax::{TokenKind, tokens};
use crate::Script;
use crate::bindings::Outcome;
use crate::error::Site;

/// Rhai counts lines no further, so a place from there on goes unnamed.
const LAST_LINE: usize = u16::MAX as usize;

pub(super) type SourceId = usize;

#[derive(Default)]
pub(super) struct Sources(Vec<Source>);

struct Source {
    script: Script,
    functions: Vec<(ImmutableString, RangeInclusive<Position>)>,
    imports: Vec<Position>,
}

impl Sources {
    /// The script's id, which is also its AST's source.
    pub(super) fn compile(&mut self, engine: &Engine, script: &Script) -> (SourceId, Outcome<AST>) {
        let id = self.0.len();
        let mut source =
            Source { script: script.clone(), functions: Vec::new(), imports: Vec::new() };
        // Compiling with the scope would fold in constants that a later line may replace.
        let mut compiled = engine.compile(script.code());
        if let Ok(ast) = &mut compiled {
            ast.set_source(id.to_string());
            source.functions.extend(ast.iter_fn_def().map(|function| {
                (
                    function.name.clone(),
                    function.body.start_position()..=function.body.end_position(),
                )
            }));
            ast.walk(&mut |path| {
                if let Some(ASTNode::Stmt(Stmt::Import(import, _))) = path.last() {
                    source.imports.push(import.0.start_position());
                }
                true
            });
        }
        self.0.push(source);
        (id, compiled.map_err(Into::into))
    }

    /// Of the sources that have a `fit`, the one that Rhai `named`, else the best and latest.
    fn best(&self, named: &str, fit: impl Fn(&Source) -> Option<bool>) -> Option<SourceId> {
        let rank = |(id, source)| Some((named.parse() == Ok(id), fit(source)?, id));
        self.0.iter().enumerate().filter_map(rank).max().map(|(.., id)| id)
    }

    /// The source of the function in which this position lies, unless it is a native one.
    pub(super) fn of_function(&self, name: &str, at: Position, named: &str) -> Option<SourceId> {
        self.best(named, |source| {
            let namesakes = source.functions.iter().filter(|(own, _)| own == name);
            namesakes.map(|(_, body)| body.contains(&at)).max()
        })
    }

    /// The script that has an `import` at this position.
    pub(super) fn importer(&self, at: Position, named: &str) -> Option<Script> {
        let id = self.best(named, |source| source.imports.contains(&at).then_some(true));
        Some(self.0.get(id.or(named.parse().ok())?)?.script.clone())
    }

    pub(super) fn site(&self, id: SourceId, position: Position) -> Option<Site> {
        let (script, line) =
            (&self.0[id].script, position.line().filter(|&line| line < LAST_LINE)?);
        let last = script.code().trim_end().lines().count().max(1);
        let source = script.code().lines().nth(line.min(last) - 1).unwrap_or("").to_owned();
        let column = source
            .char_indices()
            .nth(position.position().unwrap_or(1) - 1)
            .filter(|_| line <= last);
        let start = column.map_or(source.len(), |(start, _)| start);
        let token = tokens(&source[start..])
            .next()
            .filter(|token| token.at == 0 && token.kind != TokenKind::Comment);
        let span = start..start + token.map_or(0, |token| token.text.trim_end().len());
        Some(Site { file: script.name().to_owned(), line: line.min(last), source, span })
    }

    pub(super) fn mention(&self, text: &str) -> bool {
        self.0.iter().any(|source| source.script.code().contains(text))
    }
}
