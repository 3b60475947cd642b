//! Rhai's positions do not say which script they are in, and a function can fail long after the
//! line or the module that defined it. So each script gets an id, and lists its functions and
//! imports.

mod by_name;
mod reach;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::sync::{Arc, Mutex};

use rhai::{
    AST, ASTNode, Engine, EvalAltResult, ImmutableString, Module, NativeCallContext, Position,
    ScriptFuncDef, Shared, Stmt,
};

use crate::Script;
use crate::host::error::Site;
use crate::strict::{self, Surroundings};
use crate::syntax::{Definition, TokenKind, code_tokens, definitions, tokens};
use crate::values::Outcome;

pub(crate) use reach::{Reach, digest_of_code};

/// Rhai counts lines no further, so a place from there on goes unnamed.
const LAST_LINE: usize = u16::MAX as usize;

pub(crate) type SourceId = usize;

#[derive(Default)]
pub(crate) struct Sources {
    all: Vec<Source>,
    /// For each import that has outlasted its line, the sources that the line loaded.
    aliases: HashMap<String, Range<SourceId>>,
    /// The modules of those imports.
    pub(crate) lasting: BTreeMap<String, Shared<Module>>,
}

/// What a module was made of. It is kept in the module, under a name that no script can write.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Origin {
    pub(super) id: SourceId,
    /// A digest of what its top level read and drew.
    pub(super) state: u64,
}

impl Origin {
    pub(super) const KEY: &str = "::origin";

    fn of(module: &Module) -> Option<Self> {
        module.get_var_value(Self::KEY)
    }
}

/// What a binding can ask about the code that has been compiled. It is the engine's tag.
#[derive(Clone)]
pub(crate) struct Code {
    pub(crate) sources: Arc<Mutex<Sources>>,
    /// The message of an error that does not end the script, with the line that it is about.
    pub(crate) explain: fn(&Sources, EvalAltResult) -> String,
}

pub(crate) fn code(context: &NativeCallContext) -> Code {
    context.engine().default_tag().clone().cast()
}

struct Source {
    script: Script,
    is_module: bool,
    functions: Vec<Shared<ScriptFuncDef>>,
    /// With their aliases.
    imports: Vec<(Position, ImmutableString)>,
}

impl Source {
    fn function(&self, name: &str) -> Option<&Shared<ScriptFuncDef>> {
        self.functions.iter().find(|function| function.name == name)
    }

    /// What Rhai calls it, as in an error that a script catches.
    fn label(&self) -> &str {
        if self.is_module { self.script.name() } else { "" }
    }
}

impl Sources {
    /// The script's id, and its code.
    pub(crate) fn compile(
        &mut self,
        engine: &Engine,
        script: &Script,
        surroundings: &mut Surroundings,
    ) -> (SourceId, Outcome<AST>) {
        let is_module = surroundings.is_module;
        let id = self.all.len();
        let mut source = Source {
            script: script.clone(),
            is_module,
            functions: Vec::new(),
            imports: Vec::new(),
        };
        let mut compiled = strict::compile(engine, script.code(), surroundings);
        if let Ok(ast) = &mut compiled {
            ast.set_source(source.label());
            source.functions.extend(ast.iter_fn_def().cloned());
            ast.walk(&mut |path| {
                if let Some(ASTNode::Stmt(Stmt::Import(import, _))) = path.last() {
                    source.imports.push((import.0.start_position(), import.1.name.clone()));
                }
                true
            });
        }
        self.all.push(source);
        (id, compiled.map_err(Into::into))
    }

    /// The latest source that Rhai knows by this label.
    pub(crate) fn labelled(&self, label: &str) -> Option<SourceId> {
        self.all.iter().rposition(|source| source.label() == label)
    }

    /// The source that matches best. `fit` gives `None` for no match, and `true` for an exact one.
    /// The source that Rhai `named` wins, then an exact match, then the latest.
    fn best(&self, named: &str, fit: impl Fn(&Source) -> Option<bool>) -> Option<SourceId> {
        let named = self.labelled(named);
        let rank = |(id, source)| Some((named == Some(id), fit(source)?, id));
        self.all.iter().enumerate().filter_map(rank).max().map(|(.., id)| id)
    }

    /// The source of the function in which this position lies, unless it is a native one.
    pub(crate) fn of_function(&self, name: &str, at: Position, named: &str) -> Option<SourceId> {
        self.best(named, |source| {
            let namesakes = source.functions.iter().filter(|function| function.name == name);
            namesakes
                .map(|own| (own.body.start_position()..=own.body.end_position()).contains(&at))
                .max()
        })
    }

    /// The script that has an `import` at this position.
    pub(crate) fn importer(&self, at: Position, named: &str) -> Option<Script> {
        let id = self
            .best(named, |source| source.imports.iter().any(|&(own, _)| own == at).then_some(true));
        Some(self.all[id.or_else(|| self.labelled(named))?].script.clone())
    }

    /// The module that each alias stands for where this call was made, as Rhai itself has it.
    pub(super) fn in_force(&self, context: &NativeCallContext) -> Vec<(String, Shared<Module>)> {
        let imported = context.global_runtime_state().iter_imports_raw();
        let lasting = self.lasting.iter().map(|(alias, module)| (alias.as_str(), module));
        let mut seen = BTreeSet::new();
        let newest_first = imported.map(|(alias, module)| (alias.as_str(), module)).chain(lasting);
        let visible = newest_first.filter(|&(alias, _)| alias.is_empty() || seen.insert(alias));
        visible.map(|(alias, module)| (alias.to_owned(), module.clone())).collect()
    }

    /// The latest function or closure of this name, in any source.
    pub(super) fn function(&self, name: &str) -> Option<&Shared<ScriptFuncDef>> {
        self.all.iter().rev().find_map(|source| source.function(name))
    }

    /// The code of each source, the latest first.
    pub(crate) fn codes(&self) -> impl Iterator<Item = (SourceId, &str)> {
        self.all.iter().map(|source| source.script.code()).enumerate().rev()
    }

    /// Whether any code could write `::name`.
    pub(super) fn may_qualify(&self, name: &str) -> bool {
        self.all.iter().any(|source| {
            let words: Vec<_> = code_tokens(source.script.code()).map(|token| token.text).collect();
            words.contains(&"eval") || words.array_windows().any(|pair| *pair == ["::", name])
        })
    }

    pub(crate) fn site(&self, id: SourceId, position: Position) -> Option<Site> {
        let script = &self.all[id].script;
        let line = position.line().filter(|&line| line < LAST_LINE)?;
        let last = script.code().trim_end().lines().count().max(1);
        let source = script.code().lines().nth(line.min(last) - 1).unwrap_or("").to_owned();
        let column = source
            .char_indices()
            .nth(position.position().unwrap_or(1) - 1)
            .filter(|_| line <= last);
        let start = column.map_or(source.len(), |(start, _)| start);
        // Rhai points at the blank where it expected something, and not at what it found.
        let blanks = source[start..].find(|c: char| c != ' ' && c != '\t').unwrap_or(0);
        let start = start + blanks;
        let token = tokens(&source[start..])
            .next()
            .filter(|token| token.at == 0 && token.kind != TokenKind::Comment);
        let span = start..start + token.map_or(0, |token| token.text.trim_end().len());
        Some(Site { file: script.name().to_owned(), line: line.min(last), source, span })
    }

    /// Notes the sources behind an alias, and gives those that were behind it.
    pub(crate) fn set_alias(&mut self, alias: &str, ids: Range<SourceId>) -> Range<SourceId> {
        self.aliases.insert(alias.to_owned(), ids).unwrap_or_default()
    }

    /// The sources that the line which has just run has loaded.
    pub(crate) fn after(&self, line: SourceId) -> Range<SourceId> {
        line + 1..self.all.len()
    }

    /// The text of a function, and of every function and module that it names, however indirectly.
    pub(crate) fn behind(&self, function: &str) -> String {
        let mut names = BTreeSet::new();
        let mut pending = vec![function];
        let mut pieces = BTreeSet::new();
        while let Some(name) = pending.pop() {
            if names.insert(name) {
                for piece in self.named(name).into_iter().filter(|&piece| pieces.insert(piece)) {
                    // A string may hold a name, or code for `eval`.
                    let words = code_tokens(piece).flat_map(|token| {
                        token.text.split(|c: char| !c.is_alphanumeric() && c != '_')
                    });
                    pending.extend(words);
                }
            }
        }
        pieces.into_iter().collect::<Vec<_>>().join("\n").replace("\r\n", "\n")
    }

    /// The code that a name stands for. A closure stands for all of its source.
    fn named(&self, name: &str) -> Vec<&str> {
        if name.contains('$') {
            return self.defining(name).rev().take(1).map(|source| source.script.code()).collect();
        }
        let modules = &self.all[self.aliases.get(name).cloned().unwrap_or_default()];
        let forms = self.latest(name).map(|(code, function)| &code[function.span]);
        forms.chain(modules.iter().map(|module| module.script.code())).collect()
    }

    /// The text of each form of a function, from its doc comment on.
    pub(crate) fn definitions_of(&self, name: &str) -> Vec<&str> {
        let documented = |(code, function): (&'_ str, Definition)| {
            let before: Vec<_> = tokens(&code[..function.span.start]).collect();
            let comments = before.iter().rev().take_while(|token| token.is_doc_comment());
            comments.last().map_or(function.span.start, |first| first.at)..function.span.end
        };
        self.latest(name).map(|form| &form.0[documented(form)]).collect()
    }

    fn defining(&self, name: &str) -> impl DoubleEndedIterator<Item = &Source> {
        self.all.iter().filter(move |source| source.function(name).is_some())
    }

    /// The definition that now holds for each number of parameters, and the code that it is in.
    fn latest<'a>(
        &'a self,
        name: &str,
    ) -> impl Iterator<Item = (&'a str, Definition<'a>)> + use<'a> {
        let mut by_arity = BTreeMap::new();
        for code in self
            .defining(name)
            .filter(|source| !source.is_module)
            .map(|source| source.script.code())
        {
            let namesakes =
                definitions(code).into_iter().filter(|function| function.name.text == name);
            by_arity
                .extend(namesakes.map(|function| (function.parameters.len(), (code, function))));
        }
        by_arity.into_values()
    }

    fn modules(&self, ids: Range<SourceId>) -> impl Iterator<Item = &Script> {
        self.all[ids].iter().filter(|source| source.is_module).map(|source| &source.script)
    }

    /// Each version of each module that was ever imported.
    pub(crate) fn all_modules(&self) -> impl Iterator<Item = &Script> {
        self.modules(0..self.all.len())
    }

    /// The modules that came with an import that has outlasted its line.
    pub(crate) fn modules_behind(&self, alias: &str) -> impl Iterator<Item = &Script> {
        self.modules(self.aliases.get(alias).cloned().unwrap_or_default())
    }

    pub(crate) fn has_modules(&self) -> bool {
        self.all.iter().any(|source| source.is_module)
    }

    pub(crate) fn is_alias(&self, name: &str) -> bool {
        self.all.iter().flat_map(|source| &source.imports).any(|(_, alias)| alias == name)
    }

    pub(crate) fn mention(&self, text: &str) -> bool {
        self.all.iter().any(|source| source.script.code().contains(text))
    }
}
