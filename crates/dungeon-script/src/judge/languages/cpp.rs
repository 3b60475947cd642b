use std::path::Path;

use super::{Build, Language, Source, words};

pub(super) const LANGUAGE: Language =
    Language { endings: &["cpp", "cc", "cxx"], file: "dungeon_solution.cpp", build };

fn build(source: &Source, folder: &Path) -> Build {
    let owner = if source.declares_solution(&["class", "struct"]) {
        "(*std::make_unique<Solution>())."
    } else {
        ""
    };
    let call = format!(
        "{owner}{}(grid{})",
        source.function,
        if source.takes_health() { ", health" } else { "" }
    );
    Build {
        files: vec![
            (LANGUAGE.file, format!("{}\n", source.code)),
            ("harness.cpp", include_str!("harness.cpp").replace("THE_CALL", &call)),
        ],
        // The assertions turn a wrong index into a crash that repeats.
        compile: words(
            "g++ -std=c++20 -O2 -fwrapv -w -pthread -D_GLIBCXX_ASSERTIONS -fmax-errors=3 -o solution harness.cpp",
        ),
        run: vec![folder.join("solution").into()],
    }
}
