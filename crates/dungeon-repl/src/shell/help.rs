//! What `:help` shows.

use anstyle::Style;
use dungeon_core::{Mistake, UnknownName};
use dungeon_script::{Console, Error, Function};

use super::markdown;
use crate::bundled::MANUAL;

const RHAI_BOOK: &str = "https://rhai.rs/book/";

const OPENING: &str = r#"A knight crosses a grid whose cells hurt or heal him. What health does he need?

  let g = grid([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])
  min_health(g)                          the answer: 7
  solve(g)                               with its route drawn
  trace(g)                               explained step by step
  solve(g, #{moves: "four"})             under other rules
  safe_walk([[1, 0, 1], [1, 0, 0]], 2)   is 2 health enough?

Or paste a problem page's example. Tab completes, and `ans` is the last value."#;

pub(super) fn topics() -> impl Iterator<Item = &'static str> {
    let pages = MANUAL.iter().map(|&(name, _)| name);
    pages.chain(Function::all().iter().map(Function::name)).chain(Mistake::all().map(Mistake::name))
}

/// The help on a function, a page, a mistake or a command; with no topic, the first screen.
/// Each command is given as its usage and what it does.
pub(super) fn on(
    topic: &str,
    commands: &[(String, &str)],
    console: &dyn Console,
) -> Result<String, Error> {
    let topic = topic.trim_end_matches("()").trim_start_matches(':');
    let strong = if console.has_color() { Style::new().bold() } else { Style::new() };
    let width = console.width().unwrap_or(80).clamp(40, 100);
    let page = |text: &str| markdown::laid_out(text, width, console.has_color());
    if topic.is_empty() {
        return Ok(opening(commands));
    }
    if let Some(function) = Function::named(topic) {
        let signatures = function.signatures().join("\n");
        return Ok(format!("{strong}{signatures}{strong:#}\n\n{}", page(function.doc())));
    }
    if let Some((_, text)) = MANUAL.iter().find(|&&(name, _)| name == topic) {
        return Ok(page(text));
    }
    if let Ok(mistake) = topic.parse::<Mistake>() {
        let case = mistake.counterexample().json().to_string();
        return Ok(page(&format!("{}\n\nIt fails on:\n```\n{case}\n```", mistake.about())));
    }
    if let Some((usage, about)) =
        commands.iter().find(|(usage, _)| usage[1..].split(' ').next() == Some(topic))
    {
        return Ok(format!("{usage}   {about}"));
    }
    if let Some(function) = Function::standard().iter().find(|function| function.name() == topic) {
        let signatures = function.signatures().join("\n");
        return Ok(format!("{signatures}\n\nThis is in Rhai's own library: see {RHAI_BOOK}"));
    }
    Err(Error::refused(UnknownName::new("topic", topic, topics())))
}

fn opening(commands: &[(String, &str)]) -> String {
    let commands = commands.iter().map(|(usage, about)| format!("  {usage:28}{about}\n"));
    let pages: Vec<_> = MANUAL.iter().map(|&(name, _)| name).collect();
    let lines: Vec<_> = pages.chunks(7).map(|names| names.join(", ")).collect();
    format!("{OPENING}\n\n{}\nPages: {}", commands.collect::<String>(), lines.join(",\n"))
}
