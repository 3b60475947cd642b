//! What `:help` shows.

mod markdown;
mod search;

use anstyle::Style;
use dungeon_core::Mistake;
use dungeon_script::{Console, Error, Function};

use crate::bundled::MANUAL;

const RHAI_BOOK: &str = "https://rhai.rs/book/";

const OPENING: &str = r#"A knight crosses a grid whose cells hurt or heal him. What health does he need?
  let g = grid([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])
  min_health(g)                          the answer: 7
  solve(g)                               with its route drawn
  trace(g)                               explained step by step
  solve(g, #{moves: "four"})             under other rules
  safe_walk([[1, 0, 1], [1, 0, 0]], 2)   is 2 health enough?
Or paste a LeetCode example. Tab completes names, and `ans` is the last value.
To test your own solution, leave the shell and run: dungeon check solution.py"#;

/// The built-in names that `:help` knows.
pub(super) fn topics() -> impl Iterator<Item = &'static str> {
    let pages = MANUAL.iter().map(|&(name, _)| name);
    pages.chain(Function::all().iter().map(Function::name)).chain(Mistake::all().map(Mistake::name))
}

/// The help of one shell.
pub(super) struct Help<'a> {
    /// Each command's usage, such as `:save FILE`, and what it does.
    commands: &'a [(String, &'a str)],
    /// The functions that the user has defined or imported.
    own_functions: &'a [Function],
    width: usize,
    has_color: bool,
}

impl<'a> Help<'a> {
    pub(super) fn new(
        commands: &'a [(String, &'a str)],
        own_functions: &'a [Function],
        console: &dyn Console,
    ) -> Self {
        let width = console.width().unwrap_or(80).clamp(40, 100);
        Self { commands, own_functions, width, has_color: console.has_color() }
    }

    /// The help on whatever has this name, or else the results of a search for it. With no topic,
    /// it is the introduction.
    pub(super) fn on(&self, topic: &str) -> Result<String, Error> {
        let name = topic.trim_end_matches("()").trim_start_matches(':');
        if name.is_empty() {
            return Ok(self.introduction());
        }
        // `save` is both a function and a command, and the colon asks for the command.
        if topic.starts_with(':')
            && let Some(text) = self.on_command(name)
        {
            return Ok(text);
        }
        let found = self
            .on_function(name)
            .or_else(|| self.on_page(name))
            .or_else(|| self.on_mistake(name))
            .or_else(|| self.on_command(name))
            .or_else(|| self.on_module(name))
            .or_else(|| on_rhai_function(name));
        match found {
            Some(text) => Ok(text),
            None => self.search(name),
        }
    }

    fn introduction(&self) -> String {
        let mut lines = vec![OPENING.to_owned(), String::new()];
        for (usage, about) in self.commands {
            lines.push(entry(usage, about, usize::MAX));
        }
        let pages: Vec<_> = MANUAL.iter().map(|&(name, _)| name).collect();
        let pages = format!("Pages: {}", pages.join(", "));
        lines.push(format!("\n{}", textwrap::fill(&pages, self.width)));
        if !self.own_functions.is_empty() {
            lines.push("\nYour functions:".to_owned());
        }
        for function in self.own_functions {
            lines.push(self.function_entry(function));
        }
        lines.join("\n")
    }

    fn on_command(&self, name: &str) -> Option<String> {
        let (usage, about) =
            self.commands.iter().find(|(usage, _)| usage[1..].split(' ').next() == Some(name))?;
        Some(format!("{usage}   {about}"))
    }

    fn on_function(&self, name: &str) -> Option<String> {
        let own = self.own_functions.iter().find(|function| function.name() == name);
        let (function, doc) = match own {
            // The user's comment need not be Markdown, so it is shown as it was written.
            Some(function) => (function, function.doc().to_owned()),
            None => {
                let function = Function::named(name)?;
                (function, self.render(function.doc()))
            }
        };
        let bold = if self.has_color { Style::new().bold() } else { Style::new() };
        let signatures = function.signatures().join("\n");
        Some(format!("{bold}{signatures}{bold:#}\n\n{doc}").trim_end().to_owned())
    }

    fn on_page(&self, name: &str) -> Option<String> {
        let (_, text) = MANUAL.iter().find(|&&(page, _)| page == name)?;
        Some(self.render(text))
    }

    fn on_mistake(&self, name: &str) -> Option<String> {
        let mistake: Mistake = name.parse().ok()?;
        let case = mistake.counterexample().json().to_string();
        Some(self.render(&format!("{}\n\nIt fails on:\n```\n{case}\n```", mistake.about())))
    }

    /// Lists the functions of the module that was imported under this alias.
    fn on_module(&self, alias: &str) -> Option<String> {
        let prefix = format!("{alias}::");
        let functions =
            self.own_functions.iter().filter(|function| function.name().starts_with(&prefix));
        let lines: Vec<_> = functions.map(|function| self.function_entry(function)).collect();
        if lines.is_empty() { None } else { Some(lines.join("\n")) }
    }

    fn function_entry(&self, function: &Function) -> String {
        entry(&function.signatures().join(", "), &summary(function), self.width)
    }

    fn render(&self, text: &str) -> String {
        markdown::render(text, self.width, self.has_color)
    }
}

fn on_rhai_function(name: &str) -> Option<String> {
    let function = Function::standard().iter().find(|function| function.name() == name)?;
    let signatures = function.signatures().join("\n");
    Some(format!("{signatures}\n\nThis is in Rhai's own library: see {RHAI_BOOK}"))
}

/// The first sentence of a function's help.
fn summary(function: &Function) -> String {
    let paragraph = function.doc().split("\n\n").next().unwrap_or("").replace('\n', " ");
    paragraph.split_inclusive(". ").next().unwrap_or("").trim_end().to_owned()
}

/// One line of a list, cut short if it is wider than `width`.
fn entry(name: &str, about: &str, width: usize) -> String {
    let line = format!("  {name:27} {about}");
    if line.chars().count() <= width {
        return line.trim_end().to_owned();
    }
    let kept: String = line.chars().take(width - 1).collect();
    format!("{kept}…")
}
