//! What the shell asks about the modules that earlier lines have imported.

use std::collections::BTreeSet;
use std::iter;

use dungeon_core::Decoded;
use serde_json::Value;

use super::Interpreter;
use crate::Script;
use crate::host::{disk, lock};
use crate::session::reference::Function;
use crate::syntax::{code_tokens, is_closure};
use crate::workarounds::sources::digest_of_code;

impl Interpreter {
    /// The functions and the constants of the modules, each as `alias::name`.
    pub(in crate::session) fn imported(&self) -> (Vec<Function>, Vec<String>) {
        let mut functions = Vec::new();
        let mut constants = Vec::new();
        for (alias, module) in &self.modules {
            let named = module.iter_script_fn_info().filter(|(_, _, name, ..)| !is_closure(name));
            functions.extend(named.map(|(.., function)| {
                let name = &format!("{alias}::{}", function.name);
                Function::defined(name, &function.as_ref().into())
            }));
            let exported = module.iter_var().filter(|(name, _)| !name.contains("::"));
            constants.extend(exported.map(|(name, _)| format!("{alias}::{name}")));
        }
        (Function::gather(functions), constants)
    }

    /// Warns of each module that this code can reach, and whose file has changed since it was
    /// imported.
    pub(in crate::session) fn note_stale_modules(&self, code: &str) {
        let words: BTreeSet<_> = code_tokens(code).map(|token| token.text).collect();
        let sources = lock(&self.imports.sources);
        let is_used = |alias: &str| {
            let behind = words.iter().map(|word| sources.behind(word));
            iter::once(code.to_owned()).chain(behind).any(|code| {
                let words: Vec<_> = code_tokens(&code).map(|token| token.text).collect();
                words.array_windows().any(|pair| *pair == [alias, "::"])
            })
        };
        for alias in self.modules.keys().filter(|_| !words.contains("import")) {
            let stale = sources.modules_behind(alias).filter(|module| self.has_changed(module));
            let stale: Vec<_> = stale.collect();
            if stale.is_empty() || !is_used(alias) {
                continue;
            }
            for stale in stale {
                self.host.note(&format!(
                    "{} has changed; to use its new code, import `{alias}` again",
                    stale.name()
                ));
            }
        }
    }

    pub(in crate::session) fn changed_modules(&self) -> BTreeSet<String> {
        let sources = lock(&self.imports.sources);
        let changed = sources.all_modules().filter(|module| self.has_changed(module));
        changed.map(|module| module.name().to_owned()).collect()
    }

    pub(in crate::session) fn module(&self, alias: &str) -> Option<&str> {
        self.modules.get(alias)?.id()
    }

    pub(in crate::session) fn imports_of(&self, script: &Script) -> Option<Vec<String>> {
        let sources = lock(&self.imports.sources);
        let is_it = |module: &Script| module.identity() == script.identity();
        let uses_it = |alias: &&String| sources.modules_behind(alias).any(is_it);
        let import = |alias: &String| {
            Some(format!("import {} as {alias};", Value::from(self.module(alias)?)))
        };
        let imports = self.modules.keys().filter(uses_it).filter_map(import);
        sources.all_modules().any(is_it).then(|| imports.collect())
    }

    /// Whether a module's file now has other code, or none.
    fn has_changed(&self, module: &Script) -> bool {
        let is_same = |now: Decoded| {
            digest_of_code(module.with_text(now.text).code()) == digest_of_code(module.code())
        };
        module
            .path()
            .is_some_and(|path| !disk::read_text(path, &self.host.guard).is_ok_and(is_same))
    }
}
