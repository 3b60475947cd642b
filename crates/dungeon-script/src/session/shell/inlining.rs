//! A script that was run, rewritten to do the same from inside a saved transcript.

use std::ops::Range;

use serde_json::Value;

use crate::Script;
use crate::runtime::Arguments;
use crate::syntax::{Token, TokenKind, code_tokens, edited};

type Edit = (Range<usize>, String);

/// The code with the arguments that it read written in, and its imports found from anywhere.
pub(super) fn self_contained(script: &Script, arguments: &Arguments) -> String {
    let tokens: Vec<_> = code_tokens(script.code()).collect();
    let edit = |at: usize| match tokens[at].text {
        "arg" => argument(&tokens[at..], arguments),
        "import" => import(&tokens[at..], script),
        _ => None,
    };
    edited(script.code(), (0..tokens.len()).filter_map(edit))
}

fn argument(tokens: &[Token<'_>], arguments: &Arguments) -> Option<Edit> {
    let [word, open @ Token { text: "(", .. }, name, rest @ ..] = tokens else { return None };
    let literal = arguments.value_read(name.text.trim_matches('"'))?;
    let close = rest.iter().find(|token| token.depth == open.depth)?;
    Some((word.at..close.end(), format!("({literal})")))
}

/// The transcript may be saved in another folder than the script that was run.
fn import(tokens: &[Token<'_>], script: &Script) -> Option<Edit> {
    let name = tokens.get(1).filter(|name| name.kind == TokenKind::Text)?;
    let path = script.folder()?.join(name.text.trim_matches('"'));
    let is_beside = path.exists() || path.with_added_extension("rhai").exists();
    is_beside.then(|| (name.at..name.end(), Value::from(path.display().to_string()).to_string()))
}
