//! Renders the manual for a terminal. It knows only as much Markdown as the manual uses.

use anstyle::{AnsiColor, Style};
use regex_lite::{Captures, Regex};
use textwrap::Options;
use textwrap::core::display_width;

/// The replacements that leave each paragraph, list item and table row on one line, in order.
const SIMPLIFICATIONS: [(&str, &str); 6] = [
    // Remove comments and images.
    (r"(?m)^(<!--|!\[).*\n*", ""),
    // Spell out links to other pages, and to the web.
    (r"\[([^\[\]]+)\]\((\w+)\.md[^)]*\)", "$1 (:help $2)"),
    (r"\[([^\[\]]+)\]\((http[^)]*)\)", "$1 ($2)"),
    // Join each line to the one before, unless it is a table row or a list item. A numbered item
    // has a bullet while that is done.
    (r"(?m)^(\d+\. )", "- $1"),
    (r"(\S)\n *([^\s|-]|-\S)", "$1 $2"),
    (r"(?m)^- (\d+\. )", "$1"),
];

pub(super) fn render(markdown: &str, width: usize, has_color: bool) -> String {
    let page = Page { width, has_color };
    let mut blocks = Vec::new();
    for (index, part) in markdown.split("```").enumerate() {
        let is_code = index % 2 == 1;
        let block = if is_code { indented_code(part) } else { page.prose(part) };
        if !block.trim().is_empty() {
            blocks.push(block);
        }
    }
    let text = blocks.join("\n\n");
    let lines: Vec<_> = text.lines().map(str::trim_end).collect();
    lines.join("\n")
}

/// A fenced block without its first line, which names the language. Code is never wrapped.
fn indented_code(block: &str) -> String {
    let lines: Vec<_> = block.lines().skip(1).map(|line| format!("    {line}")).collect();
    lines.join("\n")
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns in this file are valid")
}

struct Page {
    width: usize,
    has_color: bool,
}

impl Page {
    fn prose(&self, prose: &str) -> String {
        let mut prose = prose.to_owned();
        for (old, new) in SIMPLIFICATIONS {
            prose = pattern(old).replace_all(&prose, new).into_owned();
        }
        let lines: Vec<_> = prose.trim().lines().collect();
        let mut blocks = Vec::new();
        for block in lines.chunk_by(|a, b| a.starts_with('|') && b.starts_with('|')) {
            let is_table = block[0].starts_with('|');
            blocks.push(if is_table { self.table(block) } else { self.paragraph(block[0]) });
        }
        blocks.join("\n")
    }

    /// A heading, a list item or an ordinary paragraph.
    fn paragraph(&self, line: &str) -> String {
        if let Some(("#" | "##" | "###", title)) = line.split_once(' ') {
            return self.painted(Style::new().bold().underline(), &title.replace('`', ""));
        }
        let indent = if line.starts_with("- ") { "  " } else { "" };
        textwrap::fill(&self.marked_up(line), Options::new(self.width).subsequent_indent(indent))
    }

    fn table(&self, lines: &[&str]) -> String {
        let lines = lines.iter().filter(|line| !line.starts_with("|-"));
        let rows: Vec<_> = lines.map(|line| self.cells(line)).collect();
        let widths = self.column_widths(&rows);

        let mut out = wrapped_row(&rows[0], &widths);
        let rules: Vec<_> = widths.iter().map(|&width| "─".repeat(width)).collect();
        out.push(format!("├{}┤", rules.join("┼")));
        for row in &rows[1..] {
            out.extend(wrapped_row(row, &widths));
        }
        out.join("\n")
    }

    /// The cells of a table's row. Inside a cell, a bar is escaped with a backslash.
    fn cells(&self, line: &str) -> Vec<String> {
        let cell = pattern(r"((?:\\\||[^|])*)\|");
        let found = cell.captures_iter(&line[1..]);
        found.map(|found| self.marked_up(&found[1].trim().replace(r"\|", "|"))).collect()
    }

    fn column_widths(&self, rows: &[Vec<String>]) -> Vec<usize> {
        let mut widths = vec![0; rows[0].len()];
        for row in rows {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = display_width(cell).max(*width);
            }
        }
        // Narrow the widest column until the table fits.
        let bars = widths.len() + 1;
        while widths.iter().sum::<usize>() + bars > self.width
            && let Some(widest) = widths.iter_mut().max()
        {
            *widest -= 1;
        }
        widths
    }

    /// Code and emphasis, without their marks.
    fn marked_up(&self, text: &str) -> String {
        let paint = |found: &Captures| {
            let mark = &found[0][..1];
            let inner = found[0].trim_matches(found[0].as_bytes()[0] as char);
            let style =
                if mark == "`" { AnsiColor::Cyan.on_default() } else { Style::new().bold() };
            self.painted(style, inner)
        };
        pattern(r"`[^`]+`|\*\*[^*]+\*\*|\*\w[\w ]*\*").replace_all(text, paint).into_owned()
    }

    /// Each word is painted by itself, so that a line can end between any two.
    fn painted(&self, style: Style, text: &str) -> String {
        let style = if self.has_color { style } else { Style::new() };
        text.split(' ').map(|word| format!("{style}{word}{style:#}")).collect::<Vec<_>>().join(" ")
    }
}

/// The lines of one row of a table, with each cell wrapped to the width of its column.
fn wrapped_row(row: &[String], widths: &[usize]) -> Vec<String> {
    let cells: Vec<_> =
        row.iter().zip(widths).map(|(cell, &width)| textwrap::wrap(cell, width)).collect();
    let height = cells.iter().map(Vec::len).max().unwrap_or(0);
    let mut lines = vec!["│".to_owned(); height];
    for (cell, width) in cells.iter().zip(widths) {
        for (index, line) in lines.iter_mut().enumerate() {
            let text = cell.get(index).map_or("", |text| text);
            let padding = " ".repeat(width.saturating_sub(display_width(text)));
            *line += &format!("{text}{padding}│");
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::render;

    #[test]
    fn an_escaped_bar_stays_in_its_cell() {
        let table = "| a | b |\n|---|---|\n| `x \\|\\| y` | z |";
        assert_eq!(render(table, 80, false), "│a     │b│\n├──────┼─┤\n│x || y│z│");
    }
}
