//! The languages that need no compiler.

use std::path::Path;

use super::{Build, C_LIKE, Language, Source};

pub(super) const PYTHON: Language = Language {
    endings: &["py"],
    file: "dungeon_solution.py",
    not_code: r#"#.*|"""(?s:.*?)"""|'{3}(?s:.*?)'{3}|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'"#,
    crash_wording: |words, _| words.to_owned(),
    build: |source, folder| {
        let tool = if cfg!(windows) { "python" } else { "python3" };
        build(source, folder, tool, ("harness.py", include_str!("harness.py")))
    },
};

pub(super) const JAVASCRIPT: Language = Language {
    endings: &["js", "mjs", "cjs"],
    file: "dungeon_solution.js",
    not_code: C_LIKE,
    crash_wording: |words, _| words.to_owned(),
    build: |source, folder| {
        build(source, folder, "node", ("harness.cjs", include_str!("harness.cjs")))
    },
};

fn build(
    source: &Source,
    folder: &Path,
    tool: &str,
    (name, harness): (&'static str, &str),
) -> Build {
    let file = source.language.file;
    let run = [tool.into(), folder.join(name).into(), folder.join(file).into()];
    Build {
        files: vec![(file, source.code.clone()), (name, harness.to_owned())],
        compile: Vec::new(),
        run: run.into_iter().chain(source.arguments()).collect(),
    }
}
