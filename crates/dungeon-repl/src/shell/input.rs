//! Telling commands from code, and where each ends.

use dungeon_script::{Error, is_complete};

const PROMPT: &str = ">> ";

/// Longer input is a paste: it is not coloured or hinted at, and would crowd the history.
pub(super) const LONG_INPUT: usize = 10_000;

/// The name of the command in `input`, and what follows it. A few work without their colon.
pub(super) fn command(input: &str) -> Option<(&str, &str)> {
    let input = input.trim();
    if let Some(topic) = input.strip_prefix("help(").and_then(|rest| rest.strip_suffix(')')) {
        return Some(("help", topic.trim_matches('"')));
    }
    let (word, rest) = input.split_once(char::is_whitespace).unwrap_or((input, ""));
    let rest = rest.trim();
    let is_topic = rest.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
    match word {
        "quit" | "exit" | "quit()" | ":q" | ":exit" if rest.is_empty() => Some(("quit", "")),
        "help" | "?" | ":h" | ":?" if is_topic => Some(("help", rest)),
        _ => Some((word.strip_prefix(':')?, rest)),
    }
}

/// A line as a shell would split it.
pub(super) fn words(line: &str) -> Result<Vec<String>, Error> {
    // On Windows a backslash is part of a path.
    let line = if cfg!(windows) { &line.replace('\\', "/") } else { line };
    shlex::split(line).ok_or_else(|| Error::refused("a quote is not closed"))
}

/// Whether the shell should act on `input` now. Two empty lines end any input, so that a stray
/// bracket traps nobody.
fn is_finished(input: &str) -> bool {
    if !is_example(input) {
        return is_whole(input);
    }
    ends_in_two_empty_lines(input)
        || without_prompts(input).0.last().is_none_or(|last| is_whole(last))
}

/// Whether an input that has no prompts in it is finished.
fn is_whole(input: &str) -> bool {
    let ends_with_command =
        input.lines().last().is_some_and(|last| last.trim_start().starts_with(':'));
    ends_in_two_empty_lines(input)
        || match command(input) {
            Some(("time", code)) => is_complete(code),
            Some(_) => true,
            None => ends_with_command || is_complete(input),
        }
}

fn ends_in_two_empty_lines(input: &str) -> bool {
    input[input.trim_end().len()..].matches('\n').count() >= 2
}

fn is_example(input: &str) -> bool {
    input.trim_start().starts_with(PROMPT)
}

/// Whether a line looks like the first of a grid: cells with tabs between them, or three or more
/// with spaces or commas; a row of Markdown; or a row of a map with a wall.
fn is_row(line: &str) -> bool {
    let is_cell = |cell: &str| {
        cell == "#" || !cell.contains('+') && cell.replace('−', "-").parse::<i64>().is_ok()
    };
    let line = line.trim_matches([' ', '\t']);
    let cells = || line.split([' ', '\t', ',']).filter(|cell| !cell.is_empty());
    let is_numbers =
        cells().all(is_cell) && cells().count() > if line.contains('\t') { 1 } else { 2 };
    let is_markdown = line.starts_with('|') && line.ends_with('|') && line.matches('|').count() > 2;
    let is_map = line.chars().all(|c| "#.SG".contains(c) || c.is_ascii_digit());
    is_numbers
        || is_markdown && !line.contains(['\n', '('])
        || is_map && line.contains('#') && line.len() > 1
}

/// Whether Enter hands `input` over. The editor redraws all of its input at most keys, so a paste
/// that comes as keys goes on line by line once it is long.
pub(super) fn ends_line_editing(input: &str) -> bool {
    const MOST_TO_REDRAW: usize = 1000;
    let last = last_line(input);
    let is_data = last.trim().len() > 3 && !last.contains(char::is_alphabetic);
    input.len() > MOST_TO_REDRAW && is_data || is_row(input) || is_finished(input)
}

/// The lines of one input, as they come.
#[derive(Default)]
pub(super) struct Gathered {
    text: String,
    /// Whether it began as a row of a grid, of which more may follow.
    is_rows: bool,
}

impl Gathered {
    pub(super) fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub(super) fn prompt(&self) -> &'static str {
        match (self.is_empty(), self.is_rows) {
            (true, _) => PROMPT,
            (false, true) => "next row, or Enter: ",
            (false, false) => ".. ",
        }
    }

    /// Whether a line is code that follows the rows of a grid, and so begins the next input.
    pub(super) fn ends_before(&self, line: &str) -> bool {
        self.is_rows
            && line.contains(char::is_lowercase)
            && !line.contains('\t')
            && !line.starts_with(['#', '|'])
    }

    /// Takes a line, or all the lines of a paste, and tells whether the input is finished.
    pub(super) fn add(&mut self, line: &str) -> bool {
        let is_first = self.is_empty();
        self.is_rows |= is_first && is_row(line);
        self.text.extend([if is_first { "" } else { "\n" }, line]);
        if self.is_rows {
            return line.trim().is_empty();
        }
        // Parsing all of a long input at each line would take quadratic time, so only a line that
        // could end it is checked.
        let count = |brackets: [char; 3]| line.matches(brackets).count();
        let may_finish = line.trim().is_empty()
            || line.contains(['`', '*'])
            || line.trim_start().starts_with(':')
            || count([')', ']', '}']) > count(['(', '[', '{']);
        (is_first || self.text.len() < LONG_INPUT || may_finish) && is_finished(&self.text)
    }

    pub(super) fn into_text(self) -> String {
        self.text
    }
}

/// The inputs of an example from the manual, without their prompts, and how many lines of output
/// lay between them. Any other text is one input.
pub(super) fn without_prompts(text: &str) -> (Vec<String>, usize) {
    if !is_example(text) {
        return (vec![text.to_owned()], 0);
    }
    let mut inputs = Vec::<String>::new();
    let mut output = 0;
    for line in text.lines() {
        match (line.trim_start().strip_prefix(PROMPT), inputs.last_mut()) {
            (Some(input), _) => inputs.push(input.to_owned()),
            (None, Some(last)) if !is_whole(last) => {
                last.extend(["\n", line.strip_prefix(".. ").unwrap_or(line)])
            }
            _ => output += usize::from(!line.trim().is_empty()),
        }
    }
    (inputs, output)
}

/// The commands in a paste, each on a line of its own, and the code between them.
pub(super) fn pieces(input: &str) -> Vec<&str> {
    let is_command = |text: &str| text.trim_start().starts_with(':');
    let mut pieces = Vec::new();
    let mut start = 0;
    let mut end = 0;
    for line in input.split_inclusive('\n') {
        let pending = input[start..end].trim_end();
        if (is_command(line) || is_command(pending)) && is_finished(pending) {
            pieces.push(pending);
            start = end;
        }
        end += line.len();
    }
    pieces.push(input[start..].trim_end());
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

pub(super) fn last_line(input: &str) -> &str {
    input.rsplit('\n').next().unwrap_or(input)
}
