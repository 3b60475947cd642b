//! Functions, variables and properties that were not found.

use dungeon_core::{UnknownName, counted};

use super::{Explainer, about_types, plain, sentence};
use crate::host::error::Site;
use crate::session::library::KINDS;
use crate::syntax::is_closure;
use crate::{Diagnostic, Function};

/// Names from LeetCode, Python, numpy and pandas, and what stands for each here.
const HABITS: &[(&str, &str)] = &[
    ("None", "()"),
    ("str", "to_string(x)"),
    ("calculateMinimumHP", "min_health(grid)"),
    ("findSafeWalk", "safe_walk(grid, health)"),
    ("minPathSum", "min_path_sum(grid)"),
    ("uniquePathsWithObstacles", "unique_paths(grid)"),
    ("inf", "1.0 / 0.0, or a large integer such as 1 << 60"),
    ("float", "to_float(x); for float(\"inf\"), 1.0 / 0.0"),
    ("deque", "queue()"),
    ("popleft", "q.shift()"),
    ("appendleft", "q.push_front(x)"),
    ("heappush", "h.push(x), where h is a heap()"),
    ("heappop", "h.pop(), where h is a heap()"),
    ("defaultdict", "dict_with_default(value)"),
    ("Counter", "dict_with_default(0)"),
    ("items", "for key in d { let value = d[key]; … }"),
    ("any", "a.some(|x| …)"),
    ("slice", "a.extract(1..3)"),
    ("list", "to_array(x)"),
    ("array", "grid(rows)"),
    ("describe", "summary(t)"),
    ("groupby", "summary(t, #{by: name})"),
    ("head", "t.filter(|row| …), or t[0] for a row"),
    ("polyfit", "fit(t, #{x: name, y: name})"),
];

fn from_habit(kind: &str, name: &str) -> Option<Diagnostic> {
    let (_, ours) = HABITS.iter().find(|&&(theirs, _)| theirs == name)?;
    Some(Diagnostic::new(format!("unknown {kind} `{name}`")).with_help(format!("write {ours}")))
}

impl Explainer<'_> {
    /// `call` is such as `grid (i64, f64)`.
    pub(super) fn no_function(&self, call: &str) -> Diagnostic {
        let (name, types) = call.split_once(" (").unwrap_or((call, ")"));
        let name = name.strip_prefix("dungeon::").unwrap_or(name);
        let types: Vec<_> =
            types.strip_suffix(')').unwrap_or(types).split(", ").map(plain).collect();
        if is_closure(name) {
            let given = types.iter().filter(|kind| !kind.is_empty()).count();
            return Diagnostic::new(format!(
                "this closure cannot be called with {}",
                counted(given, "argument")
            ))
            .with_help("`:help NAME` shows the closure that a function takes, such as |r, c| …");
        }
        if !name.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            let diagnostic =
                about_types(format!("`{name}` does not work on {}", types.join(" and ")));
            if name == "*" && types.contains(&"array") {
                return diagnostic.with_help(
                    "for [0] * n, write let a = []; a.pad(n, 0), or grid(rows, cols, 0)",
                );
            }
            return diagnostic;
        }
        let everything = || self.defined.iter().chain(Function::all()).chain(Function::standard());
        let namesakes = everything().filter(|function| function.name() == name);
        let forms: Vec<_> = namesakes.flat_map(Function::typed_signatures).take(8).collect();
        if !forms.is_empty() {
            let diagnostic = about_types(format!("`{name}` cannot take ({})", types.join(", ")));
            let forms = forms.join("\n");
            let diagnostic = diagnostic.with_help(format!("it takes\n{forms}"));
            return match conversion_help(name, &types, &forms) {
                Some(help) => diagnostic.with_help(help),
                None => diagnostic,
            };
        }
        if self.scope.get(name).is_some_and(|value| value.flatten_clone().is_fnptr()) {
            return Diagnostic::new(format!("`{name}` is a closure, not a function"))
                .with_help(format!("call it as {name}.call(…)"));
        }
        let unknown = || UnknownName::new("function", name, everything().map(Function::name));
        from_habit("function", name).unwrap_or_else(|| Diagnostic::new(unknown()))
    }

    pub(super) fn no_variable(
        &self,
        name: &str,
        site: Option<&Site>,
        in_function: bool,
    ) -> Diagnostic {
        let scope = self.scope;
        if in_function && scope.contains(name) {
            let message = format!("a function cannot see the variable `{name}` outside it");
            let help = if scope.is_constant(name) == Some(true) {
                format!("write global::{name}")
            } else {
                format!("pass it as an argument, or make it a `const` and write global::{name}")
            };
            return Diagnostic::new(message).with_help(help);
        }
        let known = scope.iter_raw().map(|(name, ..)| name).chain(["true", "false"]);
        let unknown = UnknownName::new("variable", name, known);
        let after = site.and_then(|site| site.rest().strip_prefix(name)).unwrap_or("").trim_start();
        let bare = Diagnostic::new(format!("unknown variable `{name}`"));
        match Function::named(name) {
            _ if after.starts_with('=') && !after.starts_with("==") => {
                bare.with_help(format!("a new variable needs `let`: let {name} = …"))
            }
            _ if name.contains("::") => {
                bare.with_help("a module shows only what it declares with `export`")
            }
            _ if self.sources.is_alias(name) => {
                bare.with_help(format!("it is a module: write {name}::…"))
            }
            _ if let Some(habit) = from_habit("variable", name) => habit,
            _ if unknown.nearest().is_some() => Diagnostic::new(unknown),
            Some(function) => {
                bare.with_help(format!("it is a function: {}", function.signatures().join(", ")))
            }
            None => bare,
        }
    }
}

/// How to turn arguments of these `types` into what one of the function's `forms` takes, if that is
/// clear.
fn conversion_help(name: &str, types: &[&str], forms: &str) -> Option<String> {
    if matches!((name, types), ("to_int" | "to_float" | "int", ["string"])) {
        Some("to read a number from a string, use parse_int(text) or parse_float(text)".to_owned())
    } else if name == "append" && ["Queue", "Heap"].contains(&types[0]) {
        Some("to add an item, use push".to_owned())
    } else if name == "pop" && types[0] == "Dict" {
        Some("to take a key out of a dict, use remove".to_owned())
    } else if types.contains(&"float") && forms.contains("integer") {
        Some("to_int(x) makes an integer of a float".to_owned())
    } else if types[1..] == ["integer"] && forms.contains("rules") {
        Some(format!(
            "a health is a rule: {name}(grid, #{{health: health}}), or for a Safe Walk\n\
             {name}(grid, #{{problem: \"safe_walk\", health: health}})"
        ))
    } else if ["range", "Row"].contains(&types[0]) && forms.contains("array") {
        Some("only an array can be changed; make one with to_array(x)".to_owned())
    } else {
        None
    }
}

/// `message` quotes the property first and the type second.
pub(super) fn no_property(message: &str) -> Diagnostic {
    let mut quoted = message.split('\'').skip(1).step_by(2);
    let (Some(name), Some(kind)) = (quoted.next(), quoted.next()) else {
        return Diagnostic::new(sentence(message));
    };
    match KINDS.iter().find(|ours| ours.name == kind).map(|ours| (ours.properties)()) {
        Some(properties) if !properties.is_empty() => {
            let unknown = UnknownName::new("property", name, &properties);
            let diagnostic = Diagnostic::new(format!("on a {kind}: {unknown}"));
            if kind == "Table" && Function::named(name).is_none() {
                return diagnostic.with_help(format!("a column is t.column(\"{name}\")"));
            } else if Function::named(name).is_none() {
                return diagnostic;
            }
            diagnostic.with_help(format!("`{name}` is a function: write {name}(x) or x.{name}()"))
        }
        _ if kind == "array" && ["rows", "cols"].contains(&name) => {
            Diagnostic::new(format!("an array has no property `{name}`"))
                .with_help("make it a Grid first, with grid(x)")
        }
        _ => about_types(format!("there is no property `{name}` on {}", plain(kind))),
    }
}
