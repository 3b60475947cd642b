//! The manual as text for a terminal.

use anstyle::Style;
use textwrap::Options;
use textwrap::core::display_width;

/// How text is laid out.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) width: usize,
    pub(crate) strong: Style,
}

impl Layout {
    /// Prose is wrapped, tables are aligned, examples are indented, and pictures are left out.
    pub(crate) fn page(self, markdown: &str) -> String {
        let mut blocks = Vec::new();
        for (index, part) in markdown.split("```").enumerate() {
            if index % 2 == 1 {
                let (_language, example) = part.split_once('\n').unwrap_or_default();
                blocks.push(textwrap::indent(example.trim_end(), "    "));
            } else {
                blocks.extend(part.split("\n\n").filter_map(|block| self.block(block.trim())));
            }
        }
        blocks.join("\n\n")
    }

    fn block(self, block: &str) -> Option<String> {
        let Self { strong, width } = self;
        let text = without_links(&block.replace("**", ""));
        Some(match block.chars().next()? {
            '!' | '<' => return None,
            '#' => format!("{strong}{}{strong:#}", text.trim_start_matches(['#', ' '])),
            '|' => self.table(&text),
            '-' => {
                let hanging = Options::new(width).initial_indent("- ").subsequent_indent("  ");
                let items = text.trim_start_matches("- ").split("\n- ");
                items.map(|item| refill(item, &hanging)).collect::<Vec<_>>().join("\n")
            }
            _ => refill(&text, &Options::new(width)),
        })
    }

    fn table(self, table: &str) -> String {
        let rows: Vec<_> =
            table.lines().filter(|line| !line.starts_with("|--")).map(cells).collect();
        let widths = self.column_widths(&rows);
        let mut lines: Vec<_> = rows.iter().map(|row| aligned(row, &widths)).collect();
        lines[0] = format!("{0}{1}{0:#}", self.strong, lines[0]);
        lines.join("\n")
    }

    /// The widest column gives way, until all fit.
    fn column_widths(self, rows: &[Vec<String>]) -> Vec<usize> {
        let widest = |col: usize| {
            rows.iter().filter_map(|row| row.get(col)).map(|cell| display_width(cell)).max()
        };
        let mut widths: Vec<_> = (0..).map_while(widest).collect();
        let needed: usize = widths.iter().map(|width| width + GAP).sum();
        for _ in self.width + GAP..needed {
            if let Some(widest) = widths.iter_mut().max() {
                *widest -= 1;
            }
        }
        widths
    }
}

const GAP: usize = 2;

fn refill(text: &str, options: &Options<'_>) -> String {
    textwrap::fill(&text.split_whitespace().collect::<Vec<_>>().join(" "), options)
}

/// The cells of a table's line, in which `\|` is a bar that divides nothing.
fn cells(line: &str) -> Vec<String> {
    let line = line.replace("\\|", "\0");
    line.split_terminator('|').skip(1).map(|cell| cell.trim().replace('\0', "|")).collect()
}

/// A row of a table, on as many lines as its longest cell needs.
fn aligned(row: &[String], widths: &[usize]) -> String {
    let columns: Vec<_> =
        row.iter().zip(widths).map(|(cell, &width)| textwrap::wrap(cell, width)).collect();
    let line = |index: usize| {
        let mut line = String::new();
        for (column, width) in columns.iter().zip(widths) {
            let part = column.get(index).map_or("", |part| part);
            line += part;
            line += &" ".repeat((width + GAP).saturating_sub(display_width(part)));
        }
        line.trim_end().to_owned()
    };
    (0..columns.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect::<Vec<_>>().join("\n")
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
