//! Inside each crate, modules run one way.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::harness::repository;

fn files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// The code of a file, without comments and tests.
fn code(path: &Path) -> String {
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
    let source = repository(&format!("crates/{package}/src"));
    let order: Vec<_> = order.split(' ').collect();
    let root = code(&source.join(root));
    let pattern = |pattern| Regex::new(pattern).unwrap();
    let word = pattern(r"\w+");
    let paths = pattern(r"\bcrate::(\w+|\{[^;]*\})");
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
        let folder = Some(source.join(module)).filter(|folder| folder.is_dir());
        let files = files(&folder.unwrap_or(source.join(format!("{module}.rs"))));
        let text = files.iter().map(|file| code(file)).collect::<Vec<_>>().join("\n");
        for name in paths.find_iter(&text).flat_map(|path| word.find_iter(path.as_str()).skip(1)) {
            let owner = owners[name.as_str()];
            assert!(
                order[..=place].contains(&owner),
                "`{module}` uses `{owner}`, which is above it"
            );
        }
    }
}

#[test]
fn the_core() {
    runs_one_way(
        "dungeon-core",
        "lib.rs",
        "typography words number interrupt memory answer moves grid route random puzzle game solve write read \
         trace mistakes design build check audit",
    );
}

#[test]
fn the_script_crate_in_the_order_of_its_root() {
    let root = code(&repository("crates/dungeon-script/src/lib.rs"));
    let order = root.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
    runs_one_way("dungeon-script", "lib.rs", &order.collect::<Vec<_>>().join(" "));
}

#[test]
fn a_feature_knows_rhai_only_in_its_bindings() {
    let allowed = Regex::new(
        r"\b(values|syntax|strict|containers|workarounds|session|bindings|fingerprint)\b",
    )
    .unwrap();
    let crates = repository("crates");
    let rhai = Regex::new(r"\brhai::|\bruntime\(\)").unwrap();
    for file in
        crates.read_dir().unwrap().flat_map(|package| files(&package.unwrap().path().join("src")))
    {
        let name = file.strip_prefix(&crates).unwrap().to_string_lossy();
        assert!(allowed.is_match(&name) || !rhai.is_match(&code(&file)), "{name}");
    }
}

#[test]
fn the_binary() {
    runs_one_way("dungeon-repl", "main.rs", "bundled screen terminal cli shell commands");
}
