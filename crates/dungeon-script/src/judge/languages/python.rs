use std::path::Path;

use super::{Build, Language, Source};

pub(super) const LANGUAGE: Language =
    Language { endings: &["py"], file: "dungeon_solution.py", build };

fn build(source: &Source, folder: &Path) -> Build {
    let python = if cfg!(windows) { "python" } else { "python3" };
    let run = [python.into(), folder.join("harness.py").into(), folder.join(LANGUAGE.file).into()];
    Build {
        files: vec![
            (LANGUAGE.file, source.code.clone()),
            ("harness.py", include_str!("harness.py").to_owned()),
        ],
        compile: Vec::new(),
        run: run.into_iter().chain(source.arguments()).collect(),
    }
}
