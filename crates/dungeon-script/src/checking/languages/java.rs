use super::{C_LIKE, Commands, Language, Source, Workshop, words};
use crate::checking::CheckError;

pub(super) const LANGUAGE: Language = Language {
    endings: &["java"],
    file: "DungeonSolution.java",
    not_code: C_LIKE,
    takes_walls: false,
    has_overloads: true,
    build,
    explain_crash: |_, message| Ok(Vec::from_iter(message.lines().take(8)).join("\n")),
};

/// A class of the solution's own hides any of these, such as `Pair`.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*; \
    import java.util.concurrent.*; import java.util.concurrent.atomic.*; import javafx.util.*; ";
const COMPILE: &str = "javac -encoding UTF-8 -nowarn -Xmaxerrs 3 -d . DungeonSolution.java DungeonHarness.java javafx/util/Pair.java";
/// With less than the limit on memory, too much is an error that has a line.
const RUN: &str =
    "java -Xshare:auto -XX:+UseSerialGC -XX:-OmitStackTraceInFastThrow -Xmx800m -Xss64m -cp";

fn build(source: &mut Source, shop: &Workshop) -> Result<Commands, CheckError> {
    shop.write(LANGUAGE.file, &compilable(source))?;
    shop.write("DungeonHarness.java", include_str!("DungeonHarness.java"))?;
    shop.write("javafx/util/Pair.java", include_str!("Pair.java"))?;
    shop.compile(&words(COMPILE))?;
    let run = [
        words(RUN),
        vec![shop.folder.into(), "DungeonHarness".into(), shop.folder.into()],
        source.arguments(),
    ]
    .concat();
    Ok(Commands { run, ..Commands::default() })
}

/// The code with no package and no public class, inside a class if it has none, and with every
/// line where it was.
fn compilable(source: &Source) -> String {
    let (tokens, mut code) = (source.tokens(), source.code.clone());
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
    if source
        .function
        .as_ref()
        .is_some_and(|function| outer.iter().any(|token| token.text == function.name))
    {
        code.insert_str(body, " class Solution { ");
        code += "\n}";
    }
    format!("{IMPORTS}{code}\n")
}
