//! The error that a rule gives, before the code runs or while it does.

use rhai::{EvalAltResult, LexError, ParseError, Position};

use crate::values::with_help;

pub(super) type Checked = Result<(), Violation>;

#[derive(Clone)]
pub(super) struct Violation {
    pub(super) at: Position,
    /// What is wrong, and what would have happened.
    pub(super) message: String,
    /// The corrected code.
    pub(super) help: String,
}

impl From<Violation> for ParseError {
    fn from(violation: Violation) -> Self {
        let text = with_help(violation.message, violation.help);
        LexError::ImproperSymbol(String::new(), text).into_err(violation.at)
    }
}

impl From<Violation> for Box<EvalAltResult> {
    fn from(violation: Violation) -> Self {
        let text = with_help(violation.message, violation.help);
        EvalAltResult::ErrorRuntime(text.into(), violation.at).into()
    }
}
