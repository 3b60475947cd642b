//! The record of what was entered in the shell, from which `:save` makes a script.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rhai::Scope;

use super::entry::{Before, Entry, Line, Value};
use super::inlining::self_contained;
use super::saved_script::{self, SAVED_SCRIPT_HEADER, SavedScript};
use crate::Script;
use crate::host::disk::resolved;
use crate::host::inputs::digest;
use crate::host::lock;
use crate::syntax::{code_tokens, definitions};
use crate::values::{runtime, source_literal};

/// How many statements back the start of the last expression is looked for.
const MOST_STATEMENTS: usize = 50;

pub(crate) struct Transcript {
    first_seed: u64,
    latest_seed: u64,
    entries: Vec<Entry>,
    /// The ways in which a saved script may not give the same results.
    warnings: BTreeSet<String>,
    /// The digests of the files that this shell has saved or run. Their lines are in the entries.
    files: BTreeSet<u64>,
    /// The file that was last saved, and the number of entries at that time.
    saved_as: Option<(PathBuf, usize)>,
}

impl Transcript {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            first_seed: seed,
            latest_seed: seed,
            entries: Vec::new(),
            warnings: BTreeSet::new(),
            files: BTreeSet::new(),
            saved_as: None,
        }
    }

    /// Whether saving to this path would lose nothing.
    pub(crate) fn may_replace(&self, path: &Path) -> bool {
        let path = resolved(path);
        if !path.is_file() {
            return true;
        }
        std::fs::read_to_string(path).is_ok_and(|old| {
            old.is_empty()
                || old.starts_with(SAVED_SCRIPT_HEADER) && self.files.contains(&digest(&old))
        })
    }

    /// Records that a file has all the entries so far.
    pub(super) fn record_saving(&mut self, path: &Path, text: &str) {
        self.files.insert(digest(text));
        self.saved_as = resolved(path).canonicalize().ok().map(|path| (path, self.entries.len()));
    }

    /// Whether the script is the file that was last saved, perhaps after an edit, and nothing has
    /// been entered since.
    fn is_saved_as(&self, script: &Script) -> bool {
        let path = resolved(Path::new(script.name())).canonicalize().ok();
        self.saved_as == path.map(|path| (path, self.entries.len())) && self.saved_as.is_some()
    }

    pub(super) fn record_seed(&mut self, seed: u64) {
        self.latest_seed = seed;
        let line = Line::Seed(seed);
        self.entries.push(Entry { code: String::new(), line, values: BTreeMap::new() });
    }

    /// Records code that worked.
    pub(super) fn record(&mut self, code: &str, before: Before, scope: &Scope<'_>) {
        let stream = runtime().stream.borrow().clone();
        // If the user chose no seed, a sweep may have switched to the one that its journal has.
        if stream.is_auto_seeded && stream.seed != self.latest_seed {
            self.record_seed(stream.seed);
        }
        let has_worked = true;
        let values = before.changes(code, has_worked, scope);
        let line = Line::Worked { shown_from: None, streams: [before.stream, stream] };
        self.entries.push(Entry { code: terminated(code), line, values });
    }

    /// Records that the value of the last entry was shown, and is now `ans`.
    pub(super) fn record_shown(&mut self, scope: &Scope<'_>, compiles: impl Fn(&str) -> bool) {
        let Some(entry) = self.entries.last_mut() else { return };
        let literal = scope.get("ans").and_then(source_literal);
        let is_new = true;
        let ans = Value::of("ans", literal, is_new, scope);
        entry.values.insert("ans".to_owned(), ans);
        if let Line::Worked { shown_from, .. } = &mut entry.line {
            *shown_from = start_of_last_expression(&entry.code, compiles);
        }
    }

    /// Records a script that was run, with the arguments that it read written in.
    pub(crate) fn record_script(&mut self, script: &Script, before: Before, scope: &Scope<'_>) {
        let arguments = lock(&runtime().running).arguments.clone();
        let run_number = self.entries.len();
        let code = self_contained(script, &arguments, run_number);
        let has_arguments = arguments.values_read().next().is_some();
        if has_arguments && code_tokens(&code).any(|token| token.text == "import") {
            let name = script.name();
            self.warnings.insert(format!("the arguments of {name} do not reach a module"));
        }
        if let Some(saved) = code.strip_prefix(SAVED_SCRIPT_HEADER) {
            // The file repeats the entries, so it takes their place.
            let replaces_entries = self.is_saved_as(script);
            if replaces_entries {
                self.entries.clear();
            }
            self.record(saved, before, scope);
            if replaces_entries {
                self.record_saving(Path::new(script.name()), script.text());
            }
        } else {
            let title = script.name().replace('\n', " ");
            self.record(&format!("// From {title}:\n\n{code}"), before, scope);
        }
        self.files.insert(digest(script.text()));
    }

    /// Records the functions and the values that failed code left behind. Returns whether it
    /// changed any variable.
    pub(super) fn record_failure(
        &mut self,
        code: &str,
        before: &Before,
        scope: &Scope<'_>,
    ) -> bool {
        let has_worked = false;
        let values = before.changes(code, has_worked, scope);
        let has_changes = !values.is_empty();
        self.entries.push(Entry { code: code.to_owned(), line: Line::Failed, values });
        has_changes
    }

    /// The text of every function defined so far.
    pub(super) fn defined(&self) -> impl Iterator<Item = &str> {
        let codes = self.entries.iter().map(|entry| &entry.code);
        codes
            .filter(|code| code.contains("fn"))
            .flat_map(|code| definitions(code).into_iter().map(|definition| &code[definition.span]))
    }

    pub(super) fn to_script(&self) -> SavedScript {
        let mut script = saved_script::write(self.first_seed, &self.entries);
        script.warnings.extend(self.warnings.iter().cloned());
        if code_tokens(&script.text).any(|token| token.text == "play") {
            let warning =
                "the script calls `play`, so it needs a terminal, and the moves are not kept";
            script.warnings.insert(warning.to_owned());
        }
        script
    }
}

/// The code with a semicolon after its last statement, where a script needs one.
fn terminated(code: &str) -> String {
    let code = code.trim();
    let Some(last) = code_tokens(code).last() else { return code.to_owned() };
    let ends_function = definitions(code).pop().is_some_and(|found| found.span.end == last.end());
    let semicolon = if last.text == ";" || ends_function { "" } else { ";" };
    format!("{}{semicolon}{}", &code[..last.end()], &code[last.end()..])
}

/// Where the last expression of some terminated code begins. It is the longest tail that compiles
/// as one expression.
fn start_of_last_expression(code: &str, compiles: impl Fn(&str) -> bool) -> Option<usize> {
    let end = code_tokens(code).last().filter(|token| token.text == ";")?.at;
    let mut starts = vec![0];
    for token in code_tokens(&code[..end]) {
        if token.depth == 0 && [";", "}"].contains(&token.text) && token.end() < end {
            starts.push(token.end());
        }
    }
    let recent = &starts[starts.len().saturating_sub(MOST_STATEMENTS)..];
    // The brackets accept an expression, and refuse a series of statements.
    recent.iter().copied().find(|&start| {
        compiles(&format!("let ans = [{}];", &code[start..end])) && compiles(&code[..start])
    })
}
