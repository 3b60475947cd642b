//! Help with code that is still being typed: completions, hints and colours.

mod completion;
mod highlight;
mod hint;

use std::fmt;

use crate::Function;
use crate::host::settings::Bundle;

pub use highlight::highlight;

/// The names that a session knew at one moment. It prints as a list of the user's own.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    pub(super) variables: Vec<Variable>,
    pub(super) functions: Vec<Function>,
    /// These two are of modules, and are named `alias::name`.
    pub(super) imported: Vec<Function>,
    pub(super) constants: Vec<String>,
    pub(super) bundle: Bundle,
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub(crate) name: String,
    /// Its value, in a few words.
    pub(crate) summary: String,
    /// Its properties, or its keys if it is a map.
    pub(crate) properties: Vec<String>,
    /// Its methods, if it is a container.
    pub(crate) methods: &'static [&'static str],
}

impl Vocabulary {
    /// The functions that the user has defined, and then those imported, as `alias::name`.
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.functions.iter().chain(&self.imported)
    }

    /// Whether the user has a variable of this name.
    pub fn has_variable(&self, name: &str) -> bool {
        self.variables.iter().any(|variable| variable.name == name)
    }

    /// The user's functions, then ours, then Rhai's.
    fn all_functions(&self) -> impl Iterator<Item = &Function> {
        self.functions.iter().chain(Function::all()).chain(Function::standard())
    }
}

impl fmt::Display for Vocabulary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.variables.iter().map(|variable| variable.name.len()).max().unwrap_or(0);
        for Variable { name, summary, .. } in &self.variables {
            writeln!(f, "{name:width$}  {summary}")?;
        }
        let mut signatures = self.functions.iter().flat_map(Function::signatures);
        signatures.try_for_each(|signature| writeln!(f, "fn {signature}"))
    }
}
