use std::path::Path;

use super::{Build, Language, Source, words};

pub(super) const LANGUAGE: Language =
    Language { endings: &["rs"], file: "dungeon_solution.rs", build };

const COMPILE: &str = "rustc --edition 2021 -O -C overflow-checks=off -A warnings \
    --error-format short -o solution.exe harness.rs";

/// It goes inside the user's module, where it sees what is private there.
const ENTRY: &str = "
pub fn dungeon_entry(rows: ::std::slice::Chunks<i64>, health: i64) -> String {
    let cell = |&cell: &i64| ::std::convert::TryInto::try_into(cell).unwrap();
    let mut grid: Vec<Vec<_>> = rows.map(|row| row.iter().map(cell).collect()).collect();
    THE_CALL.to_string()
}
";

fn build(source: &Source, folder: &Path) -> Build {
    let lacks_struct =
        source.declares_solution(&["impl"]) && !source.declares_solution(&["struct"]);
    let solution = if lacks_struct { "struct Solution;" } else { "" };
    let entry = ENTRY.replace("THE_CALL", &call(source));
    Build {
        files: vec![
            (LANGUAGE.file, format!("{}\n{solution}{entry}", source.code)),
            ("harness.rs", include_str!("harness.rs.in").to_owned()),
        ],
        compile: words(COMPILE),
        run: vec![folder.join("solution.exe").into()],
    }
}

/// The call that fits the function as the user declared it.
fn call(source: &Source) -> String {
    let tokens = source.tokens();
    let mut pairs = tokens.array_windows();
    let at = pairs.position(|[keyword, name]| keyword.text == "fn" && name.text == source.function);
    let declaration = &tokens[at.unwrap_or(0)..];

    let is_nested = declaration.first().is_some_and(|token| token.depth > 0);
    let owner = if is_nested && source.declares_solution(&["impl"]) { "Solution::" } else { "" };
    let mut first_parameter =
        declaration.iter().take_while(|token| !matches!(token.text, "," | ")"));
    let borrow = if first_parameter.any(|token| token.text == "&") { "&mut " } else { "" };
    let health = if source.takes_health() { ", health as _" } else { "" };
    format!("{owner}{}({borrow}grid{health})", source.function)
}
