use std::path::Path;

use super::{Build, Language, Source, words};

pub(super) const LANGUAGE: Language = Language {
    endings: &["rs"],
    file: "dungeon_solution.rs",
    not_code: r#"//.*|/\*(?s:.*?)\*/|"(\\.|[^"\\\n])*"|'\\?.'"#,
    crash_wording: |words, _| words.to_owned(),
    build,
};

const COMPILE: &str = "rustc --edition 2021 -O -C overflow-checks=off -A warnings \
    --error-format short -o solution.exe harness.rs";

fn build(source: &Source, folder: &Path) -> Build {
    let health = if source.problem.takes_health() { ", health as _" } else { "" };
    let entry =
        include_str!("entry.rs.in").replace("NAME", source.function).replace("HEALTH", health);
    Build {
        files: vec![
            (LANGUAGE.file, format!("{}\n{entry}", source.code)),
            ("harness.rs", include_str!("harness.rs.in").to_owned()),
        ],
        compile: words(COMPILE),
        run: vec![folder.join("solution.exe").into()],
    }
}
