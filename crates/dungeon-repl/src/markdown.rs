//! The manual as text for a terminal.

use anstyle::Style;

/// Headings in bold, examples indented, links and pictures left out.
pub(crate) fn plain(markdown: &str, strong: Style) -> String {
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
    let Some((before, label, target, after)) = first_link(line) else { return line.to_owned() };
    let target = match target.split_once(".md") {
        Some((page, _)) => &format!(":help {page}"),
        None => target,
    };
    format!("{before}{label} ({target}){}", without_links(after))
}

/// What stands before a link, its label, its target, and what stands after it.
fn first_link(line: &str) -> Option<(&str, &str, &str, &str)> {
    let (head, tail) = line.split_once("](")?;
    let (before, label) = head.rsplit_once('[')?;
    let (target, after) = tail.split_once(')')?;
    Some((before, label, target, after))
}
