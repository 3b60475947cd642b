//! The lines that worked, as a script that gives the same results.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use rhai::Scope;
use serde_json::Value;

use super::versions;
use crate::Script;
use crate::host::disk::resolved;
use crate::host::inputs::digest;
use crate::host::lock;
use crate::host::script::Arguments;
use crate::syntax::{Edit, Token, TokenKind, code_tokens, definitions, edited, tokens};
use crate::values::{runtime, source_literal};

const FIRST_LINE: &str = "// Saved from the dungeon shell.";

/// How far back the start of the last statement is looked for.
const MOST_TAILS: usize = 50;

/// The variables that some code names, each as a literal if it is small enough to be one.
pub(super) type Snapshot = BTreeMap<String, Option<String>>;

pub(crate) struct Transcript {
    /// The last that was recorded.
    seed: u64,
    entries: Vec<String>,
    /// The ways in which it may not give the same results.
    faults: BTreeSet<String>,
    /// A digest of each file whose lines are among the entries, since it was saved or run.
    files: BTreeSet<u64>,
}

impl Transcript {
    pub(crate) fn new(seed: u64) -> Self {
        let mut transcript =
            Self { seed, entries: Vec::new(), faults: BTreeSet::new(), files: BTreeSet::new() };
        transcript.record_seed(seed);
        transcript
    }

    /// Whether saving there loses nothing.
    pub(crate) fn may_replace(&self, path: &Path) -> bool {
        let path = resolved(path);
        let is_held = |old: String| {
            old.is_empty() || old.starts_with(FIRST_LINE) && self.files.contains(&digest(&old))
        };
        !path.is_file() || std::fs::read_to_string(path).is_ok_and(is_held)
    }

    pub(super) fn record_file(&mut self, text: &str) {
        self.files.insert(digest(text));
    }

    pub(super) fn record_seed(&mut self, seed: u64) {
        self.seed = seed;
        self.entries.push(format!("seed({});", seed as i64));
    }

    /// Records code that worked.
    pub(super) fn record(&mut self, code: &str) {
        let stream = runtime().stream.borrow().clone();
        // A journal may have brought a seed of its own.
        if stream.is_fresh && stream.seed != self.seed {
            self.record_seed(stream.seed);
        }
        self.push(code);
    }

    fn push(&mut self, code: &str) {
        let code = code.trim();
        let Some(last) = code_tokens(code).last() else { return };
        let last_definition = definitions(code).pop();
        let ends_definition = last_definition.is_some_and(|found| found.span.end == last.end());
        let semicolon = if last.text == ";" || ends_definition { "" } else { ";" };
        self.entries.push(format!("{}{semicolon}{}", &code[..last.end()], &code[last.end()..]));
    }

    /// Records code whose value was shown, so that the script shows it too.
    pub(super) fn record_shown(&mut self, code: &str, compiles: impl Fn(&str) -> bool) {
        let code = &code[..code_tokens(code).last().map_or(0, |token| token.end())];
        let ends =
            code_tokens(code).filter(|token| token.depth == 0 && [";", "}"].contains(&token.text));
        let mut starts = vec![0];
        starts.extend(ends.map(|token| token.end()).filter(|&at| at < code.len()));
        // The last statement is the longest tail that is one expression.
        let naming_the_value =
            starts[starts.len().saturating_sub(MOST_TAILS)..].iter().find_map(|&at| {
                let (head, tail) = (code[..at].trim(), code[at..].trim());
                let is_expression = compiles(&format!("let ans = [{tail}];")) && compiles(head);
                is_expression.then(|| format!("{head}\nlet ans = {tail}; print(ans);"))
            });
        self.record(naming_the_value.as_deref().unwrap_or(code));
    }

    /// Records a script that was run, with the arguments that it read written in.
    pub(crate) fn record_script(&mut self, script: &Script) {
        let (runtime, name) =
            (runtime(), format!("arg_{:x}", digest(&self.entries.concat()) >> 48));
        let arguments = &lock(&runtime.running).arguments.clone();
        let code = self_contained(script, arguments, &name);
        if arguments.values_read().next().is_some()
            && code_tokens(&code).any(|token| token.text == "import")
        {
            self.faults.insert(format!("the arguments of {} do not reach a module", script.name()));
        }
        let title = script.name().replace('\n', " ");
        self.record(&format!("// {title}\n{code}"));
        self.record_file(script.text());
    }

    pub(super) fn snapshot(code: &str, scope: &Scope<'_>) -> Snapshot {
        let mut snapshot = Snapshot::new();
        let words = tokens(code).filter(|token| token.kind == TokenKind::Word);
        for name in words.map(|token| token.text) {
            if let Some(value) = scope.get(name).filter(|_| !snapshot.contains_key(name)) {
                snapshot.insert(name.to_owned(), source_literal(value));
            }
        }
        snapshot
    }

    /// Records the functions that failed code left behind, and the variables that it changed.
    /// Returns whether it changed any.
    pub(super) fn record_remains(
        &mut self,
        code: &str,
        before: &Snapshot,
        scope: &Scope<'_>,
    ) -> bool {
        for definition in definitions(code) {
            self.push(&code[definition.span]);
        }
        let mut changed = Self::snapshot(code, scope);
        changed.retain(|name, now| before.get(name) != Some(now));
        for (name, literal) in &changed {
            let keyword = match (before.contains_key(name), scope.is_constant(name)) {
                (_, Some(true)) => "const ",
                (true, _) => "",
                (false, _) => "let ",
            };
            if let Some(literal) = literal {
                self.entries
                    .push(format!("{keyword}{name} = {literal}; // as a line that failed left it"));
            } else {
                self.entries.push(format!(
                    "// A line that failed set `{name}` to a value that cannot be written here."
                ));
                self.faults
                    .insert(format!("the script lacks `{name}`, which a line that failed set"));
            }
        }
        !changed.is_empty()
    }

    /// The text of every function defined so far.
    pub(super) fn defined(&self) -> impl Iterator<Item = &str> {
        let defining = self.entries.iter().filter(|entry| entry.contains("fn "));
        defining.flat_map(|entry| {
            definitions(entry).into_iter().map(|definition| &entry[definition.span])
        })
    }

    /// The script, and the ways in which it may not give the same results.
    pub(super) fn to_script(&self) -> (String, Vec<String>) {
        let (lines, mut faults) = versions::told_apart(&self.entries);
        faults.extend(self.faults.iter().cloned());
        if self.entries.iter().any(|entry| code_tokens(entry).any(|token| token.text == "play")) {
            faults.push(
                "the script calls `play`, so it needs a terminal, and the moves are not kept"
                    .to_owned(),
            );
        }
        (format!("{FIRST_LINE}\n{}\n", lines.join("\n")), faults)
    }
}

/// The code with its imports found from anywhere. Where it was given arguments, a function of this
/// `name` stands in for `arg`, so that each default is still worked out, and draws what it drew.
fn self_contained(script: &Script, arguments: &Arguments, name: &str) -> String {
    let case = |(key, literal): (&str, &str)| format!("{} => {literal}, ", Value::from(key));
    let cases: String = arguments.values_read().map(case).collect();
    let tokens: Vec<_> = code_tokens(script.code()).collect();
    let edit = |at: usize| match tokens[at..] {
        [word @ Token { text: "arg", .. }, Token { text: "(", .. }, ..] if !cases.is_empty() => {
            Some((word.at..word.end(), name.to_owned()))
        }
        [Token { text: "import", .. }, ..] => import(&tokens[at..], script),
        _ => None,
    };
    let code = edited(script.code(), (0..tokens.len()).filter_map(edit));
    if cases.is_empty() {
        return code;
    }
    format!(
        "fn {name}(name, usual) {{ switch name {{ {cases}_ => usual }} }}\n\
         fn {name}(usual) {{ {name}(this, usual) }}\n{code}"
    )
}

/// The transcript may be saved in another folder than the script that was run.
fn import(tokens: &[Token<'_>], script: &Script) -> Option<Edit> {
    let name = tokens.get(1).filter(|name| name.kind == TokenKind::Text)?;
    let path = script.folder()?.join(name.text.trim_matches('"'));
    let is_beside = path.exists() || path.with_added_extension("rhai").exists();
    is_beside.then(|| (name.at..name.end(), Value::from(path.display().to_string()).to_string()))
}
