use std::path::Path;

use super::definitions::enclosed;
use super::{Commands, Language, Source, Tool, Workshop, words};
use crate::checking::CheckError;
use crate::checking::sandbox::Installation;

pub(super) const LANGUAGE: Language = Language {
    extensions: &["rs"],
    file: "dungeon_solution.rs",
    not_code: r#"//.*|/\*(?s:.*?)\*/|"(\\.|[^"\\\n])*"|'\\?.'"#,
    takes_walls: false,
    has_overloads: false,
    needs_main: true,
    tool: Tool { name: "Rust", version_command: "rustc --version", leetcode_version: "1.88" },
    old_tool_errors: None,
    build,
    explain_crash,
};

const COMPILE: &str = "rustc --edition 2021 -O -C overflow-checks=off -C debuginfo=1 -A warnings \
     --error-format short -o solution.exe";

fn installation(shop: &Workshop) -> Result<Installation, CheckError> {
    // This leads past rustup's proxy to the compiler itself.
    let sysroot = shop.ask("rustc --print sysroot", r"(.+)\s*$")?;
    Ok(Installation::of_program(&Path::new(&sysroot).join("bin/rustc")))
}

fn build(source: &mut Source, shop: &mut Workshop) -> Result<Commands, CheckError> {
    shop.admit(installation)?;
    let mut main = LANGUAGE.file;
    if let Some(function) = &source.function {
        let entry = include_str!("entry.rs.in")
            .replace("HEALTH", if source.takes_health { ", health as _" } else { "" });
        let entry = entry
            .replace("CLASS", function.class.as_deref().unwrap_or("Solution"))
            .replace("NAME", &function.name);
        shop.write(LANGUAGE.file, &format!("{}\n{entry}", source.code))?;
        main = "harness.rs";
        shop.write(main, include_str!("harness.rs.in"))?;
    }
    shop.compile(&words(&format!("{COMPILE} {main}")))?;
    Ok(Commands { run: vec![shop.path("solution.exe")], ..Commands::default() })
}

/// A full stack leaves no trace, so the line is that of the one function that calls itself, if
/// there is one.
fn explain_crash(source: &Source, message: &str) -> Result<String, CheckError> {
    if !message.contains("overflowed its stack") {
        return Ok(message.to_owned());
    }
    let tokens = source.tokens();
    let call_of_itself = |at: usize| {
        let open = at + tokens[at..].iter().position(|token| token.text == "{")?;
        let mut calls = enclosed(&tokens[open..]).array_windows();
        calls
            .find(|[name, next]| name.text == tokens[at].text && next.text == "(")
            .map(|[name, _]| source.line_of(name))
    };
    let lines: Vec<_> = (1..tokens.len())
        .filter(|&at| tokens[at - 1].text == "fn")
        .filter_map(call_of_itself)
        .collect();
    let place =
        if let [line] = lines[..] { format!("{}:{line}: ", LANGUAGE.file) } else { String::new() };
    Ok(format!("{place}the stack overflowed, as in an infinite recursion"))
}
