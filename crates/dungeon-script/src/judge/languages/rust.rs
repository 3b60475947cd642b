use std::path::Path;

use super::{Build, Language, Source, words};

pub(super) const LANGUAGE: Language =
    Language { endings: &["rs"], file: "dungeon_solution.rs", build };

fn build(source: &Source, folder: &Path) -> Build {
    let tokens = source.tokens();
    let at = tokens
        .array_windows()
        .position(|[keyword, name]| keyword.text == "fn" && name.text == source.function)
        .unwrap_or(0);
    let is_method =
        source.declares_solution(&["impl"]) && tokens.get(at).is_some_and(|token| token.depth > 0);
    let borrows = tokens[at..]
        .iter()
        .take_while(|token| ![",", ")"].contains(&token.text))
        .any(|token| token.text == "&");
    let call = format!(
        "{}{}({}grid{})",
        if is_method { "Solution::" } else { "" },
        source.function,
        if borrows { "&mut " } else { "" },
        if source.takes_health() { ", health as _" } else { "" },
    );
    let solution = if source.declares_solution(&["impl"]) && !source.declares_solution(&["struct"])
    {
        "struct Solution;"
    } else {
        ""
    };
    // Inside the user's module, the entry sees what is private there.
    let entry = format!(
        "pub fn dungeon_entry(rows: ::std::slice::Chunks<i64>, health: i64) -> String {{ \
         let mut grid: Vec<Vec<_>> = rows.map(|row| row.iter().map(|&cell| ::std::convert::TryInto::try_into(cell).unwrap()).collect()).collect(); \
         {call}.to_string() }}"
    );
    Build {
        files: vec![
            (LANGUAGE.file, format!("{}\n{solution}\n{entry}\n", source.code)),
            ("harness.rs", include_str!("harness.rs.in").to_owned()),
        ],
        compile: words(
            "rustc --edition 2021 -O -C overflow-checks=off -A warnings --error-format short -o solution.exe harness.rs",
        ),
        run: vec![folder.join("solution.exe").into()],
    }
}
