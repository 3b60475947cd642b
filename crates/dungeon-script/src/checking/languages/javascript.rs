use std::path::Path;

use super::{C_LIKE, Commands, Language, Source, Tool, Workshop, captured, missing_module};
use crate::checking::CheckError;
use crate::checking::sandbox::Installation;

pub(super) const LANGUAGE: Language = Language {
    extensions: &["js", "mjs", "cjs"],
    file: "dungeon_solution.js",
    not_code: C_LIKE,
    takes_walls: true,
    has_overloads: false,
    needs_main: false,
    tool: Tool { name: "Node", version_command: "node --version", leetcode_version: "22" },
    old_tool_errors: Some(
        r"(\.\w+ is not a function|SyntaxError|ReferenceError: (?:structuredClone|[A-Z]))",
    ),
    build,
    explain_crash,
};

const LIBRARIES: &[&str] = &[
    "lodash",
    "@datastructures-js/priority-queue",
    "@datastructures-js/queue",
    "@datastructures-js/deque",
    "@datastructures-js/heap",
];

fn installation(shop: &Workshop) -> Result<Installation, CheckError> {
    let node = shop.ask("node -p process.execPath", r"(.+)\s*$")?;
    let mut installation = Installation::of_program(Path::new(&node));
    // LeetCode's libraries may have been installed in the teacher's folder, or above it.
    let here = std::env::current_dir()?;
    installation.libraries = here.ancestors().map(|folder| folder.join("node_modules")).collect();
    let search_path = std::env::join_paths(&installation.libraries).unwrap_or_default();
    installation.variables.push(("NODE_PATH", search_path));
    Ok(installation)
}

fn build(source: &mut Source, shop: &mut Workshop) -> Result<Commands, CheckError> {
    shop.admit(installation)?;
    let file = shop.path(LANGUAGE.file);
    let run = if source.function.is_some() {
        [
            vec![
                "node".into(),
                shop.write("harness.cjs", include_str!("harness.cjs"))?,
                file,
                source.folder.clone().into(),
            ],
            source.arguments(),
        ]
        .concat()
    } else {
        let is_module = source.name.ends_with(".mjs")
            || source.code.lines().any(|line| line.starts_with("import "));
        shop.write("package.json", if is_module { r#"{"type": "module"}"# } else { "{}" })?;
        shop.compile(&["node".into(), "--check".into(), LANGUAGE.file.into()])?;
        vec!["node".into(), file]
    };
    Ok(Commands { run, ..Commands::default() })
}

fn explain_crash(source: &Source, message: &str) -> Result<String, CheckError> {
    if let Some(package) = captured(r"Cannot find (?:module|package) '([^']+)'", message) {
        let name = &source.name;
        return Err(match source.function {
            Some(_) => missing_module(source, package, LIBRARIES, "npm install"),
            None => CheckError::Lacks(format!(
                "{name} needs `{package}`, but a whole program is run from a copy; give it as \
                 a command: --stdin -- node {name}"
            )),
        });
    }
    Ok(message
        .lines()
        .filter(|line| !line.contains("node:internal") && !line.starts_with("Node.js v"))
        .collect::<Vec<_>>()
        .join("\n"))
}
