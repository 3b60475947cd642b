//! A Jupyter notebook, as the Python in its code cells.
//!
//! What is meant for Jupyter or for a shell is translated line by line, so every line keeps its
//! number. The harness then runs one cell at a time.

use std::ops::Range;
use std::path::Path;

use serde_json::Value;

use super::captured;

/// The cell magics whose body runs as an ordinary cell does.
const TRANSPARENT_MAGICS: [&str; 3] = ["time", "capture", "prun"];

pub(super) struct Notebook {
    pub(super) code: String,
    /// The bytes of `code` that each cell takes.
    pub(super) cells: Vec<Range<usize>>,
}

pub(super) fn is_one(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ipynb"))
}

/// Reads the JSON of a notebook.
pub(super) fn read(json: &str) -> Option<Notebook> {
    let json: Value = json.parse().ok()?;
    let mut notebook = Notebook { code: String::new(), cells: Vec::new() };
    for cell in json["cells"].as_array()?.iter().filter(|cell| cell["cell_type"] == "code") {
        let text: String = match &cell["source"] {
            Value::Array(parts) => parts.iter().map(Value::as_str).collect::<Option<_>>()?,
            whole => whole.as_str()?.to_owned(),
        };
        let start = notebook.code.len();
        for line in translate_cell(&text) {
            notebook.code += &line;
            notebook.code += "\n";
        }
        notebook.cells.push(start..notebook.code.len());
    }
    Some(notebook)
}

/// A line of Python for each line of a cell.
fn translate_cell(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().collect();
    let Some(first) = lines.iter().position(|line| !line.trim().is_empty()) else {
        return vec![String::new(); lines.len()];
    };
    let Some(magic) = lines[first].trim_start().strip_prefix("%%") else {
        // Jupyter removes the indent of the first line from the whole cell.
        let indent = indent_of(lines[first]);
        return translate_lines(lines.iter().map(|line| line.strip_prefix(indent).unwrap_or(line)));
    };

    let body = lines[first + 1..].join("\n");
    let mut translated = vec![String::new(); first + 1];
    if TRANSPARENT_MAGICS.contains(&magic.split_whitespace().next().unwrap_or_default()) {
        translated.extend(translate_cell(&body));
    } else if let Some(module) = captured(r"^(?:writefile|file)\s+(?:\./)?(\w+)\.py\s*$", magic) {
        // A later cell may import it. A JSON string is also a Python one.
        translated[first] = format!("__write_module__('{module}', {})", Value::from(body));
    }
    translated.resize(lines.len(), String::new());
    translated
}

fn translate_lines<'a>(mut lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut translated = Vec::new();
    let mut statement = OpenStatement::default();
    while let Some(line) = lines.next() {
        let python = if statement.is_open() { None } else { translate_magic(line) };
        let is_command = python.is_some() && !line.contains("%time ");
        let python = python.unwrap_or(line.to_owned());
        statement.read(&python);
        translated.push(python);

        // A backslash continues a command, too.
        let mut last = line;
        while is_command
            && last.ends_with('\\')
            && let Some(next) = lines.next()
        {
            translated.push(String::new());
            last = next;
        }
    }
    translated
}

/// The Python for the first line of a statement, if that line is in Jupyter's own syntax.
fn translate_magic(line: &str) -> Option<String> {
    // The indent, and the target if it is an assignment.
    let head = captured(r"^(\s*(?:[\w.]+(?:\s*,\s*[\w.]+)*\s*=\s*)?)", line)?;
    let rest = &line[head.len()..];
    let is_assignment = head.contains('=');
    if let Some(timed) = rest.strip_prefix("%time ") {
        Some(format!("{head}{}", timed.trim_start()))
    } else if rest.starts_with(['%', '!']) {
        Some(format!("{head}{}", if is_assignment { "[]" } else { "pass" }))
    } else if captured(r"^\s*(\?.*|[%\w.*]+\?\??)\s*$", line).is_some() {
        Some(format!("{}pass", indent_of(line)))
    } else {
        None
    }
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

/// What the lines so far have left open, so that the next line continues their statement.
#[derive(Default)]
struct OpenStatement {
    brackets: usize,
    /// The quotes that will close the string that is open.
    quotes: Option<&'static str>,
    ends_in_backslash: bool,
}

impl OpenStatement {
    fn is_open(&self) -> bool {
        self.brackets > 0 || self.quotes.is_some() || self.ends_in_backslash
    }

    fn read(&mut self, line: &str) {
        const QUOTES: [&str; 4] = ["\"\"\"", "'''", "\"", "'"];
        self.ends_in_backslash = false;
        let mut rest = line.as_bytes();
        while let Some(&byte) = rest.first() {
            let mut length = 1;
            match (self.quotes, byte) {
                (_, b'\\') => {
                    self.ends_in_backslash = rest.len() == 1;
                    length = rest.len().min(2);
                }
                (Some(quotes), _) if rest.starts_with(quotes.as_bytes()) => {
                    self.quotes = None;
                    length = quotes.len();
                }
                (None, b'"' | b'\'') => {
                    self.quotes = QUOTES.into_iter().find(|open| rest.starts_with(open.as_bytes()));
                    length = self.quotes.map_or(1, str::len);
                }
                (None, b'#') => break,
                (None, b'(' | b'[' | b'{') => self.brackets += 1,
                (None, b')' | b']' | b'}') => self.brackets = self.brackets.saturating_sub(1),
                _ => {}
            }
            rest = &rest[length..];
        }
    }
}
