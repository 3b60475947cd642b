//! What `:help` and `scripts` show.

use anstyle::Style;
use dungeon_core::UnknownName;
use dungeon_script::{Error, Function, Script, Settings};

use crate::bundled::MANUAL;
use crate::shell::COMMANDS;

const OPENING: &str = r#"A knight crosses a grid whose cells hurt or heal him. What health does he need?

  let g = grid([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])
  min_health(g)                          the answer: 7
  solve(g)                               with its route drawn
  trace(g)                               explained step by step
  solve(g, #{moves: "four"})             under other rules
  safe_walk([[1, 0, 1], [1, 0, 0]], 2)   is 2 health enough?

Or paste a problem page's example. Tab completes, and `ans` is the last value."#;

pub(crate) fn topics() -> impl Iterator<Item = &'static str> {
    MANUAL.iter().map(|&(name, _)| name).chain(Function::all().iter().map(Function::name))
}

/// The help on a function, a page of the manual or a command; with no topic, the first screen.
pub(crate) fn on(topic: &str, color: bool) -> Result<String, Error> {
    let topic = topic.trim_end_matches("()").trim_start_matches(':');
    let strong = if color { Style::new().bold() } else { Style::new() };
    if topic.is_empty() {
        Ok(opening())
    } else if let Some(function) = Function::named(topic) {
        Ok(format!(
            "{strong}{}{strong:#}\n\n{}",
            function.signatures().join("\n"),
            plain(function.doc(), strong)
        ))
    } else if let Some((_, page)) = MANUAL.iter().find(|&&(name, _)| name == topic) {
        Ok(plain(page, strong))
    } else if let Some(command) = COMMANDS.iter().find(|command| command.name == topic) {
        Ok(format!("{}   {}", command.usage(), command.about))
    } else if let Some(function) =
        Function::standard().iter().find(|function| function.name() == topic)
    {
        Ok(format!(
            "{}\n\nThis is in Rhai's own library: see https://rhai.rs/book/",
            function.signatures().join("\n")
        ))
    } else {
        Err(Error::refused(UnknownName::new("topic", topic, topics())))
    }
}

fn opening() -> String {
    let commands: Vec<_> = COMMANDS
        .iter()
        .map(|command| format!("  {:28}{}", command.usage(), command.about))
        .collect();
    let pages: Vec<_> = MANUAL.iter().map(|&(name, _)| name).collect();
    let lines: Vec<_> = pages.chunks(7).map(|names| names.join(", ")).collect();
    format!("{OPENING}\n\n{}\n\nPages: {}", commands.join("\n"), lines.join(",\n"))
}

/// Markdown for a terminal: headings in bold, examples indented, links and pictures left out.
fn plain(markdown: &str, strong: Style) -> String {
    let mut in_example = false;
    let lines = markdown.lines().filter_map(|line| match line {
        _ if line.starts_with("```") => {
            in_example = !in_example;
            None
        }
        _ if in_example => Some(format!("    {line}").trim_end().to_owned()),
        _ if line.starts_with("![") || line.starts_with("<!--") || line.starts_with("|--") => None,
        _ if line.starts_with('#') => {
            Some(format!("{strong}{}{strong:#}", line.trim_start_matches(['#', ' '])))
        }
        _ => Some(without_links(&line.replace("**", "").replace("\\|", "|"))),
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// `[the rules](rules.md)` becomes `the rules (:help rules)`.
fn without_links(line: &str) -> String {
    let link = line
        .split_once("](")
        .and_then(|(before, rest)| Some((before.rsplit_once('[')?, rest.split_once(')')?)));
    let Some(((before, label), (target, after))) = link else { return line.to_owned() };
    let target = target
        .split_once(".md")
        .map_or_else(|| target.to_owned(), |(page, _)| format!(":help {page}"));
    format!("{before}{label} ({target}){}", without_links(after))
}

/// The source of one script, or a line on each.
pub(crate) fn scripts(name: Option<&str>, settings: &Settings) -> Result<String, Error> {
    if let Some(name) = name {
        return Ok(Script::find(name, settings)?.text().trim_end().to_owned());
    }
    let scripts = Script::available(settings);
    let width = scripts.iter().map(|script| script.short_name().chars().count()).max().unwrap_or(0);
    let line = |script: &Script| {
        format!("{:width$}  {}", script.short_name(), script.summary()).trim_end().to_owned()
    };
    Ok(scripts.iter().map(line).collect::<Vec<_>>().join("\n"))
}
