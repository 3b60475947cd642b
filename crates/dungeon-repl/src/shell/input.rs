//! Telling commands from code, and where each ends.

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

/// Whether the shell should act on `input` now. Two empty lines end any input, so that a stray
/// bracket traps nobody.
pub(super) fn is_finished(input: &str) -> bool {
    let ends_with_command = input.lines().last().is_some_and(|last| last.starts_with(':'));
    input.ends_with("\n\n")
        || match command(input) {
            Some(("time", code)) => dungeon_script::is_complete(code),
            Some(_) => true,
            None => ends_with_command || dungeon_script::is_complete(input),
        }
}

/// The commands in a paste, each on a line of its own, and the code between them.
pub(super) fn pieces(input: &str) -> Vec<&str> {
    let is_command = |text: &str| text.trim_start().starts_with(':');
    let mut pieces = Vec::new();
    let (mut start, mut end) = (0, 0);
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
