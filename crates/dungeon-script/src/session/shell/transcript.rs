//! The lines that worked, as a script that gives the same results.

use std::collections::BTreeMap;

use rhai::Scope;

use super::versions;
use crate::Script;
use crate::bindings::values::source_literal;
use crate::runtime::Arguments;
use crate::syntax::{TokenKind, code_tokens, tokens};

/// The variables that some code names, each as a literal if it is small enough to be one.
pub(super) type Snapshot = BTreeMap<String, Option<String>>;

pub(super) struct Transcript {
    seed: u64,
    entries: Vec<String>,
}

impl Transcript {
    pub(super) fn new(seed: u64) -> Self {
        Self { seed, entries: Vec::new() }
    }

    pub(super) fn record(&mut self, code: &str) {
        let code = code.trim();
        let Some(last) = code_tokens(code).last() else { return };
        let ends_definition = versions::definitions(code)
            .last()
            .is_some_and(|definition| definition.span.end == last.end());
        let semicolon = if last.text == ";" || ends_definition { "" } else { ";" };
        self.entries.push(format!("{}{semicolon}{}", &code[..last.end()], &code[last.end()..]));
    }

    /// Records code whose value was shown, so that the script shows it too.
    pub(super) fn record_shown(&mut self, code: &str, compiles: impl Fn(&str) -> bool) {
        let code = &code[..code_tokens(code).last().map_or(0, |token| token.end())];
        let ends =
            code_tokens(code).filter(|token| token.depth == 0 && [";", "}"].contains(&token.text));
        let starts: Vec<_> = [0]
            .into_iter()
            .chain(ends.map(|token| token.end()))
            .filter(|&at| at < code.len())
            .collect();
        // The last statement is the longest tail that is one expression.
        let naming_the_value = starts.into_iter().rev().take(50).rev().find_map(|at| {
            let (head, tail) = (code[..at].trim(), code[at..].trim());
            let is_expression = compiles(&format!("let ans = [{tail}];")) && compiles(head);
            is_expression.then(|| format!("{head}\nlet ans = {tail}; print(ans);"))
        });
        self.record(naming_the_value.as_deref().unwrap_or(code));
    }

    /// Records a script that was run, with the arguments that it read written in.
    pub(super) fn record_script(&mut self, script: &Script, arguments: &Arguments) {
        let code = script.code();
        let all: Vec<_> = code_tokens(code).collect();
        let (mut written, mut copied) = (format!("// {}\n", script.name().replace('\n', " ")), 0);
        for (index, [word, open, quoted]) in all.array_windows().enumerate() {
            let name = quoted.text.trim_matches('"');
            let (span, replacement) = if word.text == "arg" && open.text == "(" {
                let close = all[index + 2..].iter().find(|token| token.depth == open.depth);
                let Some((close, literal)) = close.zip(arguments.value_read(name)) else {
                    continue;
                };
                (word.at..close.end(), format!("({literal})"))
            } else if word.text == "import" && open.kind == TokenKind::Text {
                // The saved script may lie in another folder than the one that was run.
                let beside = script.folder().map(|folder| folder.join(open.text.trim_matches('"')));
                let Some(path) = beside
                    .filter(|path| path.exists() || path.with_added_extension("rhai").exists())
                else {
                    continue;
                };
                (
                    open.at..open.end(),
                    serde_json::Value::from(path.display().to_string()).to_string(),
                )
            } else {
                continue;
            };
            if span.start >= copied {
                written += &code[copied..span.start];
                written += &replacement;
                copied = span.end;
            }
        }
        self.record(&(written + &code[copied..]));
    }

    pub(super) fn snapshot(code: &str, scope: &Scope<'_>) -> Snapshot {
        let mut snapshot = Snapshot::new();
        for name in
            tokens(code).filter(|token| token.kind == TokenKind::Word).map(|token| token.text)
        {
            if let Some(value) = scope.get(name).filter(|_| !snapshot.contains_key(name)) {
                snapshot.insert(name.to_owned(), source_literal(value));
            }
        }
        snapshot
    }

    /// Records the functions and the changed variables that failed code left behind.
    pub(super) fn record_remains(&mut self, code: &str, before: &Snapshot, scope: &Scope<'_>) {
        for definition in versions::definitions(code) {
            self.record(&code[definition.span]);
        }
        for (name, literal) in Self::snapshot(code, scope)
            .into_iter()
            .filter(|(name, now)| before.get(name) != Some(now))
        {
            let keyword = match (before.contains_key(&name), scope.is_constant(&name)) {
                (_, Some(true)) => "const ",
                (true, _) => "",
                (false, _) => "let ",
            };
            self.entries.push(match literal {
                Some(literal) => {
                    format!("{keyword}{name} = {literal}; // as a line that failed left it")
                }
                None => format!(
                    "// A line that failed set `{name}` to a value that cannot be written here."
                ),
            });
        }
    }

    /// The text of every function defined so far.
    pub(super) fn definitions(&self) -> impl Iterator<Item = &str> {
        let defining = self.entries.iter().filter(|entry| entry.contains("fn "));
        defining.flat_map(|entry| {
            versions::definitions(entry).into_iter().map(|definition| &entry[definition.span])
        })
    }

    pub(super) fn to_script(&self) -> String {
        let lines = versions::untangle(&self.entries).join("\n");
        format!("// Saved from the dungeon shell.\nseed({});\n{lines}\n", self.seed as i64)
    }
}
