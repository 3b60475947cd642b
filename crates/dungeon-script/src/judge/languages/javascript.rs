use std::path::Path;

use super::{Build, Language, Source};

pub(super) const LANGUAGE: Language =
    Language { endings: &["js", "mjs", "cjs"], file: "dungeon_solution.js", build };

fn build(source: &Source, folder: &Path) -> Build {
    let run = ["node".into(), folder.join("harness.cjs").into(), folder.join(LANGUAGE.file).into()];
    Build {
        files: vec![
            (LANGUAGE.file, source.code.clone()),
            ("harness.cjs", include_str!("harness.cjs").to_owned()),
        ],
        compile: Vec::new(),
        run: run.into_iter().chain(source.arguments()).collect(),
    }
}
