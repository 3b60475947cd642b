//! What is known of each function, read from the bindings' own doc comments.

use std::sync::LazyLock;

use rhai::{Engine, FuncInfo, ScriptFnMetadata};

use super::library;
use crate::host::options::Overrides;

/// A function that scripts can call, in all its forms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    name: String,
    topic: &'static str,
    /// For each form, the names of its parameters with their types in the user's words, if fixed.
    forms: Vec<Vec<(String, Option<&'static str>)>>,
    doc: String,
}

static BUILT_IN: LazyLock<Vec<Function>> = LazyLock::new(|| {
    let topics = library::TOPICS.iter().flat_map(|&(topic, module)| {
        let mut engine = Engine::new_raw();
        engine.register_global_module(module().into());
        let describe = |info: FuncInfo| Some(Function::documented(topic, &info));
        Function::gather(engine.collect_fn_metadata(None, describe, false))
    });
    topics.collect()
});

impl Function {
    /// The workbench's functions, by topic and then by name.
    pub fn all() -> &'static [Self] {
        &BUILT_IN
    }

    /// The one of [`Self::all`] with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().iter().find(|function| function.name == name)
    }

    /// The functions of Rhai's own library, without their docs.
    pub fn standard() -> &'static [Self] {
        static STANDARD: LazyLock<Vec<Function>> = LazyLock::new(|| {
            let is_callable = |info: &FuncInfo| {
                rhai::is_valid_function_name(&info.metadata.name) || info.metadata.name == "print"
            };
            let describe = |info: FuncInfo| {
                is_callable(&info)
                    .then(|| Function { doc: String::new(), ..Function::documented("", &info) })
            };
            Function::gather(Engine::new().collect_fn_metadata(None, describe, true))
        });
        &STANDARD
    }

    fn documented(topic: &'static str, info: &FuncInfo) -> Self {
        let parameter = |text: &rhai::Identifier| {
            let (name, kind) = text.split_once(':').unwrap_or((text, ""));
            (name.trim().to_owned(), plain_type(kind.trim()))
        };
        let metadata = info.metadata;
        let form = metadata.params_info.iter().take(metadata.num_params).map(parameter).collect();
        let doc = doc(metadata.comments.iter().map(|comment| comment.as_str()));
        Self { name: metadata.name.to_string(), topic, forms: vec![form], doc }
    }

    pub(super) fn defined(name: &str, function: &ScriptFnMetadata) -> Self {
        let form = function.params.iter().map(|&parameter| (parameter.to_owned(), None)).collect();
        let doc = doc(function.comments.iter().copied());
        Self { name: name.to_owned(), topic: "", forms: vec![form], doc }
    }

    /// Merges the forms of each name.
    pub(super) fn gather(forms: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut functions: Vec<Self> = forms.into_iter().collect();
        functions.sort_by_cached_key(|function| {
            (function.name.clone(), function.forms[0].len(), function.forms.clone())
        });
        functions.dedup_by(|later, first| {
            let same = later.name == first.name;
            if same {
                first.forms.append(&mut later.forms);
                first.forms.dedup();
                let between =
                    if first.doc.is_empty() || later.doc.is_empty() { "" } else { "\n\n" };
                first.doc = [&first.doc, between, &later.doc].concat();
            }
            same
        });
        functions
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The manual's heading for it.
    pub fn topic(&self) -> &str {
        self.topic
    }

    /// What it does, with an example, in Markdown.
    pub fn doc(&self) -> &str {
        &self.doc
    }

    /// The names of the parameters of each form, fewest first.
    pub(crate) fn forms(&self) -> impl Iterator<Item = Vec<&str>> {
        self.forms.iter().map(|form| form.iter().map(|(name, _)| name.as_str()).collect())
    }

    /// Each form as it is called, such as `min_health(p, rules)`.
    pub fn signatures(&self) -> Vec<String> {
        let mut signatures: Vec<_> =
            self.forms().map(|form| format!("{}({})", self.name, form.join(", "))).collect();
        signatures.dedup();
        signatures
    }

    /// Like [`Self::signatures`], with the types that are fixed.
    pub(super) fn typed_signatures(&self) -> impl Iterator<Item = String> {
        self.forms.iter().map(|form| {
            let parameter = |(name, kind): &(String, Option<&str>)| {
                kind.map_or_else(|| name.clone(), |kind| format!("{name}: {kind}"))
            };
            format!("{}({})", self.name, form.iter().map(parameter).collect::<Vec<_>>().join(", "))
        })
    }

    /// The keys of the map that it takes, if it takes one.
    pub(crate) fn option_keys(&self) -> Vec<&'static str> {
        let takes_rules = self.forms().any(|form| form.contains(&"rules"));
        if takes_rules { Overrides::keys() } else { library::option_keys(&self.name).to_vec() }
    }
}

/// The text of doc comments, without their marks.
fn doc<'a>(comments: impl Iterator<Item = &'a str>) -> String {
    let bare = |comment: &'a str| {
        comment.strip_prefix("/**").map_or(comment, |rest| rest.trim_end_matches("*/").trim())
    };
    let lines = comments.flat_map(|comment| bare(comment).lines());
    let lines = lines.map(|line| line.strip_prefix("/// ").unwrap_or(line.trim_start_matches('/')));
    lines.collect::<Vec<_>>().join("\n")
}

/// A Rust or Rhai name for one of the basic types, in the user's words.
pub(super) fn plain_type(name: &str) -> Option<&'static str> {
    Some(match name.trim_start_matches("&mut ").trim() {
        "i64" | "INT" => "integer",
        "f64" | "FLOAT" => "float",
        "&str" | "string" | "String" | "ImmutableString" | "&str | ImmutableString | String" => {
            "string"
        }
        "Array" | "array" => "array",
        "Map" | "map" => "map",
        "Fn" | "FnPtr" => "function",
        "bool" => "bool",
        "char" => "character",
        "range" | "range=" => "range",
        other if other.starts_with("core::ops::range::") => "range",
        _ => return None,
    })
}
