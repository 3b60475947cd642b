//! Inside each crate, modules run one way.

use std::collections::HashMap;
use std::path::Path;

use regex_lite::Regex;

use crate::harness::repository;

/// The code of a file or of a whole folder, without comments and tests.
fn code(path: &Path) -> String {
    if let Ok(entries) = path.read_dir() {
        return entries.map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = std::fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    let is_code = path.extension().unwrap() == "rs" && !path.ends_with("tests.rs");
    lines
        .filter(|line| is_code && !line.trim_start().starts_with("//"))
        .collect::<Vec<_>>()
        .join("\n")
}

/// Each module may use only those before it, whether by its path or by a name that the root exports.
fn runs_one_way(package: &str, root: &str, order: &str) {
    let (source, order) =
        (repository(&format!("crates/{package}/src")), Vec::from_iter(order.split(' ')));
    let root = code(&source.join(root));
    let pattern = |pattern| Regex::new(pattern).unwrap();
    let (word, paths) = (pattern(r"\w+"), pattern(r"\bcrate::(\w+|\{[^;]*\})"));
    assert_eq!(
        pattern(r"(?m)^mod ").find_iter(&root).count(),
        order.len(),
        "a module has no layer"
    );

    let mut owners: HashMap<_, _> = order.iter().map(|&module| (module, module)).collect();
    for (_, [module, names]) in
        pattern(r"pub use (\w+)::([^;]*);").captures_iter(&root).map(|found| found.extract())
    {
        owners.extend(word.find_iter(names).map(|name| (name.as_str(), module)));
    }
    for (place, module) in order.iter().enumerate() {
        let text = code(
            &Some(source.join(module))
                .filter(|folder| folder.is_dir())
                .unwrap_or(source.join(format!("{module}.rs"))),
        );
        for name in paths.find_iter(&text).flat_map(|path| word.find_iter(path.as_str()).skip(1)) {
            let owner = owners[name.as_str()];
            assert!(
                order[..=place].contains(&owner),
                "`{module}` uses `{owner}`, which is above it"
            );
        }
        let knows_rhai = pattern(r"\brhai::|\bruntime\(\)").is_match(&text);
        assert_eq!(knows_rhai, ["bindings", "session"].contains(module), "{module}");
    }
}

#[test]
fn the_core() {
    runs_one_way(
        "dungeon-core",
        "lib.rs",
        "words number interrupt memory answer moves grid route random puzzle game solve write read \
         trace mistakes design build check",
    );
}

#[test]
fn the_script_crate() {
    runs_one_way(
        "dungeon-script",
        "lib.rs",
        "console settings error limits files options host stream script search experiment check game render play \
         jobs bindings session",
    );
}

#[test]
fn the_binary() {
    runs_one_way("dungeon-repl", "main.rs", "bundled screen terminal cli shell commands");
}
