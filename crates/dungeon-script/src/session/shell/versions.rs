//! Functions that were defined more than once.
//!
//! In the shell a new definition replaces the old one from then on. A script allows only one, and
//! it holds from the first line. So each version gets a name of its own, and the old name goes to
//! a function that calls whichever holds at the time. No call has to be found and renamed.

use std::collections::BTreeMap;

use crate::session::Function;
use crate::syntax::{Definition, Edit, Token, code_tokens, definitions, edited};

/// The entries as the lines of one script, and the ways in which it may differ from them.
pub(super) fn told_apart(entries: &[String]) -> (Vec<String>, Vec<String>) {
    let mut functions: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (entry, code) in entries.iter().enumerate() {
        for new in definitions(code) {
            functions
                .entry((new.head.trim(), new.parameters.len()))
                .or_default()
                .push((entry, new));
        }
    }
    // An entry may be a script that was saved like this.
    let mut tag = "v".to_owned();
    while entries.iter().any(|code| code.contains(&format!("stage_{tag}"))) {
        tag.push('v');
    }

    let (mut renames, mut choosers, mut faults) =
        (vec![Vec::new(); entries.len()], Vec::new(), Vec::new());
    for versions in functions.values() {
        let (first, Definition { name: Token { text: name, .. }, head, parameters, .. }) =
            &versions[0];
        let built_in = entries[..*first]
            .iter()
            .any(|code| code.contains(name))
            .then(|| built_in(name, parameters))
            .flatten();
        if versions.len() == 1 && built_in.is_none() {
            continue;
        }
        let (list, mut chosen) = (parameters.join(", "), built_in);
        for (number, (entry, version)) in (1..).zip(versions) {
            let new_name = format!("{name}_{tag}{number}");
            let call =
                format!("{}{new_name}({list})", if version.uses_this { "this." } else { "" });
            chosen = Some(match chosen {
                Some(earlier) => {
                    format!("if global::stage_{tag} >= {entry} {{ {call} }} else {{ {earlier} }}")
                }
                None => call,
            });
            renames[*entry].push((version.name.at..version.name.end(), new_name));
        }
        choosers.extend(chosen.map(|chosen| format!("fn {head}({list}) {{ {chosen} }}")));
        if entries.iter().any(|code| code_tokens(code).any(|token| token.text == "import")) {
            faults.push(format!(
                "`{name}` has several versions, so the script fails if a module calls it"
            ));
        }
    }
    let line = |(entry, (code, mut renames)): (usize, (&String, Vec<Edit>))| {
        let is_stage = !renames.is_empty() || entry == 0 && !choosers.is_empty();
        let stage =
            if is_stage { format!("const stage_{tag} = {entry};\n") } else { String::new() };
        renames.sort_by_key(|(range, _)| range.start);
        [stage, edited(code, renames.into_iter())].concat()
    };
    let lines: Vec<_> = entries.iter().zip(renames).enumerate().map(line).collect();
    ([lines, choosers].concat(), faults)
}

/// A call of the built-in function that one with these parameters hides, if there is one.
fn built_in(name: &str, parameters: &[&str]) -> Option<String> {
    let fits = |function: &Function| {
        function.name() == name && function.forms().any(|form| form.len() == parameters.len())
    };
    if Function::all().iter().any(fits) {
        return Some(format!("dungeon::{name}({})", parameters.join(", ")));
    }
    // As a method, the name is still Rhai's.
    let (first, rest) = parameters.split_first()?;
    Function::standard().iter().any(fits).then(|| format!("{first}.{name}({})", rest.join(", ")))
}
