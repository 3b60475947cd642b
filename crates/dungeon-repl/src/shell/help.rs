//! What `:help` shows.

use std::cmp::Reverse;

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
Or paste a problem page's example. Tab completes, and `ans` is the last value.
To test your own solution, leave the shell and run: dungeon check solution.py"#;

pub(super) fn topics() -> impl Iterator<Item = &'static str> {
    let pages = MANUAL.iter().map(|&(name, _)| name);
    pages.chain(Function::all().iter().map(Function::name)).chain(Mistake::all().map(Mistake::name))
}

/// The help on a function, a page, a mistake or a command; with no topic, the first screen.
/// Each command is given as its usage and what it does.
pub(super) fn on(
    topic: &str,
    commands: &[(String, &str)],
    own: &[Function],
    console: &dyn Console,
) -> Result<String, Error> {
    let is_command = topic.starts_with(':');
    let topic = topic.trim_end_matches("()").trim_start_matches(':');
    let command = commands.iter().find(|(usage, _)| usage[1..].split(' ').next() == Some(topic));
    let command = command.map(|(usage, about)| format!("{usage}   {about}"));
    let strong = if console.has_color() { Style::new().bold() } else { Style::new() };
    let width = console.width().unwrap_or(80).clamp(40, 100);
    let page = |text: &str| markdown::laid_out(text, width, console.has_color());
    if topic.is_empty() {
        return Ok(opening(commands, own, width));
    }
    if let Some(command) = command.clone().filter(|_| is_command) {
        return Ok(command);
    }
    if let Some(function) = own.iter().find(|function| function.name() == topic) {
        let signatures = function.signatures().join("\n");
        return Ok(format!("{strong}{signatures}{strong:#}\n\n{}", function.doc())
            .trim_end()
            .to_owned());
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
    if let Some(command) = command {
        return Ok(command);
    }
    let alias = format!("{topic}::");
    let in_module = own.iter().filter(|function| function.name().starts_with(&alias));
    let lines: Vec<_> = in_module.map(|function| own_entry(function, width)).collect();
    if !lines.is_empty() {
        return Ok(lines.join("\n"));
    }
    if let Some(function) = Function::standard().iter().find(|function| function.name() == topic) {
        let signatures = function.signatures().join("\n");
        return Ok(format!("{signatures}\n\nThis is in Rhai's own library: see {RHAI_BOOK}"));
    }
    let unknown = UnknownName::new("topic", topic, topics());
    let nearest = unknown
        .nearest()
        .filter(|_| !topic.contains(' '))
        .map(|name| format!("; did you mean `{name}`?"));
    // All of the words, or else the first that anything has.
    let question = topic.to_lowercase();
    let words = keywords(&question);
    let mut tries = [&words[..]]
        .into_iter()
        .chain(words.chunks(1))
        .map(|words| (words.join(" "), search(words, commands, own, width)));
    let Some((words, found)) = tries.find(|(_, found)| !found.is_empty()) else {
        return Err(Error::refused(format!(
            "nothing mentions `{topic}`{}",
            nearest.unwrap_or_default()
        )));
    };
    let nearest = nearest.as_deref().unwrap_or(".");
    Ok(format!(
        "Nothing is named `{topic}`{nearest} These mention `{words}`:\n{}",
        found.join("\n")
    ))
}

/// The words of a question that say what it is about, or else all of them.
fn keywords(question: &str) -> Vec<&str> {
    const FILLERS: &str =
        "a an and are can do does for how i in is it make my of on or the to what with";
    let words = question.split([' ', '?', ',']).filter(|word| !word.is_empty());
    let (fillers, keywords): (Vec<_>, _) =
        words.partition(|word| FILLERS.split(' ').any(|filler| filler == *word));
    if keywords.is_empty() { fillers } else { keywords }
}

/// A line for each command, function and page that has all the words, the likeliest first.
fn search(
    words: &[&str],
    commands: &[(String, &str)],
    own: &[Function],
    width: usize,
) -> Vec<String> {
    const MOST: usize = 16;

    let mut found_commands = Vec::new();
    for (usage, about) in commands {
        found_commands.push((score(words, usage, about), entry(usage, about, width)));
    }
    let mut functions = Vec::new();
    for function in own.iter().chain(Function::all()) {
        let line = entry(function.name(), &summary(function), width);
        functions.push((score(words, function.name(), function.doc()), line));
    }
    let mut pages = Vec::new();
    for &(name, text) in MANUAL.iter().filter(|&&(name, _)| name != "functions") {
        let (score, headings) = search_page(words, text);
        pages
            .push((score, entry(name, &format!("the page, under {}", headings.join("; ")), width)));
    }

    let mut lines = Vec::new();
    for mut found in [found_commands, functions, pages] {
        found.retain(|&(score, _)| score > 0);
        found.sort_by_key(|&(score, _)| Reverse(score));
        let more = (found.len() > MOST).then(|| format!("  and {} more", found.len() - MOST));
        lines.extend(found.into_iter().take(MOST).map(|(_, line)| line).chain(more));
    }
    lines
}

/// How often the rarest of the words occurs. A match in the name counts far more than one in the
/// text.
fn score(words: &[&str], name: &str, text: &str) -> usize {
    let text = text.to_lowercase();
    let counts = words.iter().map(|word| {
        let singular = word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word);
        text.matches(singular).count() + 100 * name.matches(singular).count()
    });
    counts.min().unwrap_or(0)
}

/// A page's score, and the headings of its sections that have all the words.
fn search_page<'a>(words: &[&str], page: &'a str) -> (usize, Vec<&'a str>) {
    let mut total = 0;
    let mut headings = Vec::new();
    for section in page.split("\n## ") {
        let score = score(words, "", section);
        if score > 0 {
            total += score;
            headings.extend(section.trim_start_matches(['#', ' ']).lines().next());
        }
    }
    (total, headings)
}

/// The first sentence of a function's help.
fn summary(function: &Function) -> String {
    let paragraph = function.doc().split("\n\n").next().unwrap_or("").replace('\n', " ");
    paragraph.split_inclusive(". ").next().unwrap_or("").trim_end().to_owned()
}

fn own_entry(function: &Function, width: usize) -> String {
    entry(&function.signatures().join(", "), &summary(function), width)
}

fn entry(name: &str, about: &str, width: usize) -> String {
    let line = format!("  {name:27} {about}");
    match line.char_indices().nth(width - 1).filter(|_| line.chars().count() > width) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.trim_end().to_owned(),
    }
}

fn opening(commands: &[(String, &str)], own: &[Function], width: usize) -> String {
    let commands = commands.iter().map(|(usage, about)| entry(usage, about, usize::MAX) + "\n");
    let pages: Vec<_> = MANUAL.iter().map(|&(name, _)| name).collect();
    let lines: Vec<_> = pages.chunks(7).map(|names| names.join(", ")).collect();
    let mut text =
        format!("{OPENING}\n\n{}\nPages: {}", commands.collect::<String>(), lines.join(",\n"));
    if !own.is_empty() {
        text += "\n\nYour functions:";
    }
    for function in own {
        text.extend(["\n", &own_entry(function, width)]);
    }
    text
}
