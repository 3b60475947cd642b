use std::path::Path;

use super::{Build, C_LIKE, Language, Source, words};

pub(super) const LANGUAGE: Language = Language {
    endings: &["cpp", "cc", "cxx"],
    file: "dungeon_solution.cpp",
    not_code: C_LIKE,
    crash_wording,
    build,
};

/// The assertions turn a wrong index into a crash that repeats.
const COMPILE: &str = "g++ -std=c++20 -O2 -fwrapv -Wno-unused-result -pthread -D_GLIBCXX_ASSERTIONS \
    -fmax-errors=3 -o solution harness.cpp";

fn build(source: &Source, folder: &Path) -> Build {
    let is_method = LANGUAGE.tokens(&source.code).array_windows().any(|[keyword, name]| {
        ["class", "struct"].contains(&keyword.text) && name.text == "Solution"
    });
    let owner = if is_method { "(*std::make_unique<Solution>())." } else { "" };
    let health = if source.problem.takes_health() { ", health" } else { "" };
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

/// The library's assertions in the user's words, and any warning of a missing `return`: such a
/// function compiles, and then does anything at all.
fn crash_wording(last_words: &str, log: &str) -> String {
    let lines = last_words.lines().map(|line| match line.rsplit_once("Assertion '") {
        Some((_, test)) if test.contains("size()") => "an index is out of range",
        Some((_, test)) if test.contains("empty()") => "an item was taken from an empty container",
        _ => line,
    });
    let warnings = log
        .lines()
        .filter(|line| line.starts_with(LANGUAGE.file) && line.ends_with("[-Wreturn-type]"));
    lines.chain(warnings).collect::<Vec<_>>().join("\n")
}
