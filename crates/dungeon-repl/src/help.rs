//! What `:help` and `scripts` show.

use anstyle::Style;
use dungeon_core::{Mistake, UnknownName};
use dungeon_script::{Console, Error, Function, Script, Session};

use crate::bundled::MANUAL;
use crate::markdown::Layout;
use crate::shell::COMMANDS;

const RHAI_BOOK: &str = "https://rhai.rs/book/";

const OPENING: &str = r#"A knight crosses a grid whose cells hurt or heal him. What health does he need?

  let g = grid([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])
  min_health(g)                          the answer: 7
  solve(g)                               with its route drawn
  trace(g)                               explained step by step
  solve(g, #{moves: "four"})             under other rules
  safe_walk([[1, 0, 1], [1, 0, 0]], 2)   is 2 health enough?

Or paste a problem page's example. Tab completes, and `ans` is the last value."#;

pub(crate) fn topics() -> impl Iterator<Item = &'static str> {
    let pages = MANUAL.iter().map(|&(name, _)| name);
    pages.chain(Function::all().iter().map(Function::name)).chain(Mistake::all().map(Mistake::name))
}

/// The help on a function, a page, a mistake or a command; with no topic, the first screen.
pub(crate) fn on(topic: &str, console: &dyn Console) -> Result<String, Error> {
    let topic = topic.trim_end_matches("()").trim_start_matches(':');
    let strong = if console.has_color() { Style::new().bold() } else { Style::new() };
    let layout = Layout { width: console.width().unwrap_or(80).clamp(40, 100), strong };
    if topic.is_empty() {
        return Ok(opening());
    }
    if let Some(function) = Function::named(topic) {
        let signatures = function.signatures().join("\n");
        return Ok(format!("{strong}{signatures}{strong:#}\n\n{}", layout.page(function.doc())));
    }
    if let Some((_, page)) = MANUAL.iter().find(|&&(name, _)| name == topic) {
        return Ok(layout.page(page));
    }
    if let Ok(mistake) = topic.parse::<Mistake>() {
        let case = mistake.counterexample().json().to_string();
        return Ok(layout.page(&format!("{}\n\nIt fails on:\n```\n{case}\n```", mistake.about())));
    }
    if let Some(command) = COMMANDS.iter().find(|command| command.name == topic) {
        return Ok(format!("{}   {}", command.usage(), command.about));
    }
    if let Some(function) = Function::standard().iter().find(|function| function.name() == topic) {
        let signatures = function.signatures().join("\n");
        return Ok(format!("{signatures}\n\nThis is in Rhai's own library: see {RHAI_BOOK}"));
    }
    Err(Error::refused(UnknownName::new("topic", topic, topics())))
}

fn opening() -> String {
    let commands =
        COMMANDS.iter().map(|command| format!("  {:28}{}\n", command.usage(), command.about));
    let pages: Vec<_> = MANUAL.iter().map(|&(name, _)| name).collect();
    let lines: Vec<_> = pages.chunks(7).map(|names| names.join(", ")).collect();
    format!("{OPENING}\n\n{}\nPages: {}", commands.collect::<String>(), lines.join(",\n"))
}

/// The source of one script, or a line on each.
pub(crate) fn scripts(name: Option<&str>, session: &Session) -> Result<String, Error> {
    if let Some(name) = name {
        return Ok(session.find_script(name)?.text().trim_end().to_owned());
    }
    let scripts = session.scripts();
    let width = scripts.iter().map(|script| script.short_name().chars().count()).max().unwrap_or(0);
    let line = |script: &Script| {
        format!("{:width$}  {}", script.short_name(), script.summary()).trim_end().to_owned()
    };
    Ok(scripts.iter().map(line).collect::<Vec<_>>().join("\n"))
}
