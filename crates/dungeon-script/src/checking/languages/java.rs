use std::path::Path;

use std::collections::HashSet;

use super::{C_LIKE, Commands, Definition, Language, Source, Tool, Workshop, words};
use crate::checking::CheckError;
use crate::checking::sandbox::Installation;
use crate::host::disk::read_text;

pub(super) const LANGUAGE: Language = Language {
    extensions: &["java"],
    file: "DungeonSolution.java",
    not_code: C_LIKE,
    takes_walls: false,
    has_overloads: true,
    needs_main: true,
    tool: Tool { name: "JDK", version_command: "javac -version", leetcode_version: "21" },
    old_tool_errors: None,
    build,
    explain_crash: |_, message| Ok(message.lines().take(8).collect::<Vec<_>>().join("\n")),
};

/// A class of the solution's own hides any of these, such as `Pair`.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import \
     java.util.stream.*; import java.math.*; import java.io.*; import java.util.concurrent.*; \
     import java.util.concurrent.atomic.*; import javafx.util.*; ";
const CLASS: &str = " class Solution { ";
const COMPILE: &str = "javac -encoding UTF-8 -nowarn -Xmaxerrs 3 -d . -sourcepath . \
     DungeonSolution.java DungeonHarness.java javafx/util/Pair.java";
/// With less than the limit on memory, too much is an error that has a line.
const RUN: &str =
    "java -Xshare:auto -XX:+UseSerialGC -XX:-OmitStackTraceInFastThrow -Xmx800m -Xss64m";

fn installation(shop: &Workshop) -> Result<Installation, CheckError> {
    let home = shop.ask("javac -J-XshowSettings:properties -version", r"java\.home = (.*)")?;
    // JDK 8 names the runtime inside it.
    let home = home.strip_suffix("jre").unwrap_or(&home);
    Ok(Installation::of_program(&Path::new(home).join("bin/javac")))
}

fn build(source: &mut Source, shop: &mut Workshop) -> Result<Commands, CheckError> {
    shop.admit(installation)?;
    shop.write(LANGUAGE.file, &compilable(source, &source.code, source.function.as_ref()))?;
    copy_helpers(source, shop)?;
    shop.write("DungeonHarness.java", include_str!("DungeonHarness.java"))?;
    shop.write("javafx/util/Pair.java", include_str!("Pair.java"))?;
    shop.compile(&words(COMPILE)).map_err(|error| match error {
        CheckError::Compile { file, output } => {
            CheckError::Compile { file, output: without_ours(&output) }
        }
        other => other,
    })?;
    let mut run = words(RUN);
    // Java does not take these folders from the environment.
    if let Some(sandbox) = &shop.sandbox {
        for property in ["user.home", "java.io.tmpdir"] {
            run.push(format!("-D{property}={}", sandbox.home().display()).into());
        }
        run.push("-XX:-UsePerfData".into());
    }
    run.extend(["-cp".into(), shop.folder.into(), "DungeonHarness".into(), shop.folder.into()]);
    run.extend(source.arguments());
    Ok(Commands { run, ..Commands::default() })
}

/// Each file beside it whose class it names, however indirectly. The compiler takes those that it
/// needs.
fn copy_helpers(source: &Source, shop: &Workshop) -> Result<(), CheckError> {
    let mut pending = vec![source.code.clone()];
    let mut named = HashSet::new();
    while let Some(code) = pending.pop() {
        let tokens = source.tokens_of(&code);
        let declared = tokens
            .array_windows()
            .filter(|[word, _]| ["class", "interface", "enum", "record"].contains(&word.text));
        named.extend(declared.map(|[_, name]| name.text.to_owned()));
        for token in tokens.iter().filter(|token| {
            token.text.starts_with(char::is_alphabetic) && named.insert(token.text.to_owned())
        }) {
            let name = format!("{}.java", token.text);
            if source.folder.join(&name).is_file() {
                let helper = read_text(&source.folder.join(&name), shop.interrupt)?.text;
                shop.write(&name, &compilable(source, &helper, None))?;
                pending.push(helper);
            }
        }
    }
    Ok(())
}

/// The compiler quotes a faulty line, with a caret beneath it.
fn without_ours(output: &str) -> String {
    let mut added = 0;
    let tidy = |line: &str| {
        let own = line.replace(IMPORTS, "").replace(CLASS, "");
        let indent = std::mem::replace(&mut added, line.len() - own.len());
        if own.trim() == "^" { own[indent.min(own.len() - 1)..].to_owned() } else { own }
    };
    output.lines().map(tidy).collect::<Vec<_>>().join("\n")
}

/// The code with no package and no public class, inside a class if its `function` has none, and
/// with every line where it was.
fn compilable(source: &Source, text: &str, function: Option<&Definition>) -> String {
    let tokens = source.tokens_of(text);
    let mut code = text.to_owned();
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
    if function.is_some_and(|function| outer.iter().any(|token| token.text == function.name)) {
        code.insert_str(body, CLASS);
        code += "\n}";
    }
    format!("{IMPORTS}{code}\n")
}
