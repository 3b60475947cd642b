//! Puzzles pasted into the shell, as they stand on a problem's page.

use dungeon_core::{Note, Problem, Puzzle, ReadError, ReadFault, Reader, Reading, Rule};

use crate::session::Function;
use crate::session::explain::{SOLUTION_HELP, is_foreign_definition};
use crate::syntax::{Token, TokenKind, code_tokens, tokens};
use crate::values::{puzzle_literal, runtime};
use crate::{Diagnostic, Error};

const INPUT_LABELS: &[&str] = &["Input", "输入"];
const OTHER_LABELS: &[&str] =
    &["Output", "Expected", "Explanation", "Example", "Constraints", "输出", "解释", "示例"];

#[derive(Default)]
pub(super) struct Paste {
    /// What defines the names.
    pub(super) code: String,
    pub(super) puzzle: Option<Puzzle>,
    pub(super) message: String,
    pub(super) notes: Vec<(Note, String)>,
}

/// Whether a line begins as `Input:` or `**Example 2:**` does, which no code can.
fn is_labelled(line: &str, labels: &[&str]) -> bool {
    let line = line.trim_start_matches(['*', '#', '>']).trim_start();
    labels.iter().filter_map(|label| line.strip_prefix(label)).any(|rest| {
        let is_numbering = |c: char| c.is_whitespace() || c.is_ascii_digit() || c == '*';
        let rest = rest.trim_start_matches(is_numbering);
        rest.is_empty() || rest.starts_with([':', '：', '{']) && !rest.starts_with("::")
    })
}

pub(super) fn is_page(input: &str) -> bool {
    let first = input.trim_start().lines().next().unwrap_or("");
    is_labelled(first, INPUT_LABELS) || is_labelled(first, OTHER_LABELS)
}

/// Whether the input only gives values to LeetCode's names, as `dungeon = [[0]]` does.
fn is_arguments(input: &str) -> bool {
    let is_grid = |word: &str| Problem::ALL.iter().any(|problem| problem.grid_name() == word);
    let known = [Rule::KEYS, OTHER_LABELS, &["true", "false"]].concat();
    let opening: Vec<_> = code_tokens(input).take(3).map(|token| token.text).collect();
    matches!(opening[..], [name, "=", "["] if is_grid(name))
        && code_tokens(input).all(|token| match token.kind {
            TokenKind::Word => is_grid(token.text) || known.contains(&token.text),
            _ => !token.text.starts_with(['(', '+', '*']),
        })
}

fn is_data(input: &str) -> bool {
    tokens(input).all(|token: Token<'_>| match token.text {
        "[" | "]" | "," => true,
        "-" => input[token.end()..].starts_with(|c: char| c.is_ascii_digit()),
        _ => token.kind == TokenKind::Number,
    })
}

/// Whether it is an array as numpy prints it, which would compile as subtractions or as a call.
fn is_from_numpy(input: &str) -> bool {
    let input = input.trim();
    match input.strip_prefix("array(").and_then(|rest| rest.strip_suffix(')')) {
        Some(rows) => rows.contains('\n') && is_data(rows),
        None => {
            input.starts_with("[[")
                && !input.contains(',')
                && is_data(input)
                && input.split_whitespace().filter(|word| word.contains(char::is_numeric)).count()
                    > 1
        }
    }
}

/// Whether the input is lines of numbers and lists of them, each of which stands alone. `-2 -3` is
/// also a subtraction, but only by itself and without a tab is it taken for one.
fn is_lines_of_data(input: &str) -> bool {
    let lines = || input.lines().filter(|line| !line.trim().is_empty());
    let is_closed = |line: &str| line.matches('[').count() == line.matches(']').count();
    let numbers = || tokens(input).filter(|token| token.kind == TokenKind::Number).count();
    let is_row = || {
        !input.contains('[')
            && (input.trim().contains('\t') || input.contains(' ') && numbers() > 2)
    };
    (lines().count() > 1 || is_row()) && lines().all(is_closed) && is_data(input)
}

/// Whether text that does not compile is still more likely faulty code than a grid
/// in another language.
fn resembles_code(input: &str) -> bool {
    let tokens: Vec<_> = code_tokens(input).map(|token| token.text).collect();
    let calls_ours = |[name, next]: &[&str; 2]| {
        *next == "(" && (Function::named(name).is_some() || *name == "print")
    };
    let is_grid_shaped = input.trim().contains('\n')
        || input.contains('−')
        || input.contains("{{")
        || input.contains("vec!")
        || input.contains("{\"");
    !is_grid_shaped
        || tokens.array_windows().any(calls_ours)
        || tokens.iter().any(|word| ["fn", "for", "if", "while", "loop"].contains(word))
        || tokens.contains(&"let") && !tokens.contains(&"vec")
}

fn refused(error: ReadError) -> Error {
    Error::refused(format!("in the pasted puzzle, {error}"))
}

impl Paste {
    pub(super) fn detect(input: &str, is_code: impl Fn() -> bool) -> Result<Option<Self>, Error> {
        let read = || Reader::default().read(input, runtime().guard());
        let has_input = input.lines().any(|line| is_labelled(line, INPUT_LABELS));
        // Where a terminal pastes a line at a time, the rest of the page comes like this.
        if is_page(input) && (!input.contains(['[', '\n']) || !has_input && read().is_err()) {
            let message = "(skipped: this is text from a problem description)".to_owned();
            return Ok(Some(Self { message, ..Self::default() }));
        }
        // A solution may hold a table, and lines that would run here, but is neither.
        if !has_input && input.lines().any(is_foreign_definition) && !is_code() {
            let found = Diagnostic::new("this is code in another language");
            return Err(Error::Refused(found.with_help(SOLUTION_HELP)));
        }
        let is_certain = is_page(input)
            || is_arguments(input)
            || is_lines_of_data(input)
            || is_from_numpy(input);
        if !is_certain && (is_code() || !has_input && resembles_code(input)) {
            return Ok(None);
        }
        match read() {
            Ok(reading) => Ok(Some(Self::of(&reading))),
            Err(error) if *error.fault() == ReadFault::UnknownProblem => Self::of_bare_grids(input),
            // No code begins as a map or a table of Markdown does.
            Err(error)
                if is_certain
                    || has_input
                    || input.starts_with("##")
                    || input.contains("|\n|")
                    || matches!(
                        error.fault(),
                        ReadFault::NotInLegend { .. } | ReadFault::Doubt(_)
                    ) =>
            {
                Err(refused(error))
            }
            Err(_) => Ok(None),
        }
    }

    /// A paste that does not say which problem it is defines only its cells.
    fn of_bare_grids(input: &str) -> Result<Option<Self>, Error> {
        let reader = Reader::default().rules([Rule::Problem(Problem::Dungeon)]);
        let reading = reader.read(input, runtime().guard()).map_err(refused)?;
        let grids: Vec<String> = reading
            .entries()
            .iter()
            .map(|entry| format!("grid({})", entry.puzzle().grid().json()))
            .collect();
        let mut code = format!("let grid = {};", grids[0]);
        let mut message = "Defined `grid`. The text does not say which problem it is: try \
                           min_path_sum(grid), unique_paths(grid) or safe_walk(grid, health)"
            .to_owned();
        if grids.len() > 1 {
            code += &format!("\nlet examples = [{}];", grids.join(", "));
            message +=
                &format!("\nThat is the first of {}, which are all in `examples`.", grids.len());
        }
        Ok(Some(Self { code, message, ..Self::default() }))
    }

    fn of(reading: &Reading) -> Self {
        let first = &reading.entries()[0];
        let puzzle = first.puzzle();
        let is_usable = |name: &&str| {
            rhai::is_valid_function_name(name) && name.is_ascii() && !INPUT_LABELS.contains(name)
        };
        let mut code = format!("let ans = {};", puzzle_literal(puzzle));
        let mut defined = String::new();
        // A name that the text does not give could be one of the user's own.
        if let Some(name) = first.name().filter(is_usable) {
            code += &format!("\nlet {name} = ans;");
            defined = format!("Defined `{name}`. ");
            if let Some(health) = puzzle.health() {
                code += &format!("\nlet health = {health};");
                defined = format!("Defined `{name}` and `health`. ");
            }
        }
        let title = puzzle.problem().title();
        let mut message = format!("{defined}The {title} puzzle is in `ans`: try solve(ans)");
        if let [_, _, ..] = reading.entries() {
            let all: Vec<_> =
                reading.entries().iter().map(|entry| puzzle_literal(entry.puzzle())).collect();
            code += &format!("\nlet examples = [{}];", all.join(", "));
            message +=
                &format!("\nThat is the first of {}, which are all in `examples`.", all.len());
        }
        Self {
            code,
            puzzle: Some(puzzle.clone()),
            message,
            notes: reading.messages().map(|(note, text)| (note.clone(), text)).collect(),
        }
    }
}
