use std::path::Path;

use super::{Build, C_LIKE, Language, Source, words};

pub(super) const LANGUAGE: Language = Language {
    endings: &["java"],
    file: "DungeonSolution.java",
    not_code: C_LIKE,
    crash_wording: |words, _| words.to_owned(),
    build,
};

const IMPORTS: &str = "import java.util.*; import java.util.function.*; \
    import java.util.stream.*; import java.math.*; ";

const COMPILE: &str =
    "javac -encoding UTF-8 -nowarn -Xmaxerrs 3 DungeonSolution.java DungeonHarness.java";

fn build(source: &Source, folder: &Path) -> Build {
    let mut run = words("java -Xshare:auto -XX:+UseSerialGC -cp");
    run.extend([folder.into(), "DungeonHarness".into(), folder.into()]);
    run.extend(source.arguments());
    Build {
        files: vec![
            (LANGUAGE.file, compilable(source)),
            ("DungeonHarness.java", include_str!("DungeonHarness.java").to_owned()),
        ],
        compile: words(COMPILE),
        run,
    }
}

/// The code with no package and no public class, inside a class if it has none, and with every
/// line where it was.
fn compilable(source: &Source) -> String {
    let (tokens, mut code) = (LANGUAGE.tokens(&source.code), source.code.clone());
    let outer: Vec<_> = tokens.iter().filter(|token| token.depth == 0).collect();
    let mut body = 0;
    for (index, token) in outer.iter().enumerate() {
        let semicolon = outer[index..].iter().find(|token| token.text == ";");
        let end = semicolon.unwrap_or(token).range.end;
        match token.text {
            "package" => {
                code.replace_range(token.range.start..end, &" ".repeat(end - token.range.start))
            }
            "public" => code.replace_range(token.range.clone(), "      "),
            "import" => body = end,
            _ => {}
        }
    }
    if outer.iter().any(|token| token.text == source.function) {
        code.insert_str(body, " class Solution { ");
        code += "\n}";
    }
    format!("{IMPORTS}{code}\n")
}
