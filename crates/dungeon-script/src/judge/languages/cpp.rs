use std::path::Path;

use super::{Build, Language, Source, words};

pub(super) const LANGUAGE: Language =
    Language { endings: &["cpp", "cc", "cxx"], file: "dungeon_solution.cpp", build };

/// The assertions turn a wrong index into a crash that repeats.
const COMPILE: &str = "g++ -std=c++20 -O2 -fwrapv -Wno-unused-result -pthread -D_GLIBCXX_ASSERTIONS \
    -fmax-errors=3 -o solution harness.cpp";

fn build(source: &Source, folder: &Path) -> Build {
    let is_method = source.declares_solution(&["class", "struct"]);
    let owner = if is_method { "(*std::make_unique<Solution>())." } else { "" };
    let health = if source.takes_health() { ", health" } else { "" };
    let call = format!("{owner}{}(grid{health})", source.function);
    Build {
        files: vec![
            (LANGUAGE.file, format!("{}\n", source.code)),
            ("harness.cpp", include_str!("harness.cpp").replace("THE_CALL", &call)),
        ],
        compile: words(COMPILE),
        run: vec![folder.join("solution").into()],
    }
}

/// A function that ends without its `return` compiles, and then does anything at all.
pub(super) fn explains_crash(warning: &str) -> bool {
    warning.starts_with(LANGUAGE.file) && warning.ends_with("[-Wreturn-type]")
}

/// A failed assertion of the standard library, in the user's words. Any other line is left alone.
pub(in crate::judge) fn plainer(line: &str) -> &str {
    match line.rsplit_once("Assertion '") {
        Some((_, test)) if test.contains("size()") => "an index is out of range",
        Some((_, test)) if test.contains("empty()") => "an item was taken from an empty container",
        _ => line,
    }
}
