//! The manual as text for a terminal. It knows only as much Markdown as the manual uses.

use anstyle::{AnsiColor, Style};
use regex_lite::{Captures, Regex};
use textwrap::Options;
use textwrap::core::display_width;

pub(super) fn laid_out(markdown: &str, width: usize, has_color: bool) -> String {
    let page = Page { width, has_color };
    let blocks =
        markdown.split("```").enumerate().map(|(index, part)| match part.split_once('\n') {
            // An example is left as it is, however wide.
            Some((_language, example)) if index % 2 == 1 => {
                example.lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
            }
            _ => page.prose(part),
        });
    let blocks: Vec<String> = blocks.filter(|block| !block.trim().is_empty()).collect();
    blocks.join("\n\n").lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("it is valid")
}

struct Page {
    width: usize,
    has_color: bool,
}

impl Page {
    fn prose(&self, prose: &str) -> String {
        // Comments and pictures go, links are spelt out, and each paragraph or item becomes one
        // line.
        let changes = [
            (r"(?m)^(<!--|!\[).*\n*", ""),
            (r"\[([^\[\]]+)\]\((\w+)\.md[^)]*\)", "$1 (:help $2)"),
            (r"\[([^\[\]]+)\]\((http[^)]*)\)", "$1 ($2)"),
            (r"(?m)^(\d+\. )", "- $1"),
            (r"(\S)\n *([^\s|-]|-\S)", "$1 $2"),
            (r"(?m)^- (\d+\. )", "$1"),
        ];
        let prose = changes.iter().fold(prose.to_owned(), |text, &(old, new)| {
            pattern(old).replace_all(&text, new).into_owned()
        });
        let lines: Vec<_> = prose.trim().lines().collect();
        let block = |lines: &[&str]| match lines[0].split_once(' ') {
            _ if lines[0].starts_with('|') => self.table(lines),
            Some(("#" | "##" | "###", title)) => {
                self.painted(Style::new().bold().underline(), &title.replace('`', ""))
            }
            first => {
                let indent = if matches!(first, Some(("-", _))) { "  " } else { "" };
                let options = Options::new(self.width).subsequent_indent(indent);
                textwrap::fill(&self.marked_up(lines[0]), options)
            }
        };
        lines
            .chunk_by(|a, b| a.starts_with('|') && b.starts_with('|'))
            .map(block)
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn table(&self, lines: &[&str]) -> String {
        let cells = |line: &&str| {
            let cells = line.trim_end()[1..].split_terminator('|');
            cells.map(|cell| self.marked_up(cell.trim())).collect::<Vec<_>>()
        };
        let rows: Vec<_> = lines.iter().filter(|line| !line.starts_with("|-")).map(cells).collect();
        let widest = |col| {
            rows.iter()
                .filter_map(|row| row.get(col))
                .map(|cell: &String| display_width(cell))
                .max()
        };
        let mut widths: Vec<_> = (0..rows[0].len()).filter_map(widest).collect();
        // The widest column gives way, until the table fits with its bars.
        for _ in self.width..widths.iter().sum::<usize>() + widths.len() + 1 {
            if let Some(widest) = widths.iter_mut().max() {
                *widest -= 1;
            }
        }

        let mut out = Vec::new();
        for row in &rows {
            let wrap = |(cell, &width)| textwrap::wrap(String::as_str(cell), width);
            let wrapped: Vec<_> = row.iter().zip(&widths).map(wrap).collect();
            for line in 0..wrapped.iter().map(Vec::len).max().unwrap_or(0) {
                let parts = wrapped.iter().zip(&widths).map(|(cell, width)| {
                    let text = cell.get(line).map_or("", |text| text);
                    format!("{text}{}│", " ".repeat(width.saturating_sub(display_width(text))))
                });
                out.push(format!("│{}", parts.collect::<String>()));
            }
            if std::ptr::eq(row, &rows[0]) {
                let rules: Vec<_> = widths.iter().map(|&width| "─".repeat(width)).collect();
                out.push(format!("├{}┤", rules.join("┼")));
            }
        }
        out.join("\n")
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
