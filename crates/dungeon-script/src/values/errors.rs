//! How a binding fails.

use std::fmt::Display;

use dungeon_core::Interrupt;
use rhai::{Dynamic, EvalAltResult, Position};

use super::{Outcome, runtime};

/// An error that a script can catch.
pub(crate) fn fail(message: impl Display) -> Box<EvalAltResult> {
    message.to_string().into()
}

/// Rhai's errors carry one text, in which this separates the message from the help.
const HELP: &str = "\nhelp: ";

/// The text of an error that says what to do about it.
pub(crate) fn with_help(message: impl Display, help: impl Display) -> String {
    format!("{message}{HELP}{help}")
}

/// The reverse of [`with_help`].
pub(crate) fn split_help(text: &str) -> Option<(&str, &str)> {
    text.split_once(HELP)
}

/// Like [`fail`], with advice on what to write.
pub(crate) fn fail_with_help(message: impl Display, help: impl Display) -> Box<EvalAltResult> {
    fail(with_help(message, help))
}

/// Rhai has no error with a context, so one is passed as a call whose name begins like this.
pub(crate) const DURING: &str = "this happened ";

/// An error, with what was going on when it arose.
pub(crate) fn during(circumstances: &str, cause: Box<EvalAltResult>) -> Box<EvalAltResult> {
    let name = format!("{DURING}{circumstances}");
    EvalAltResult::ErrorInFunctionCall(name, String::new(), cause, Position::NONE).into()
}

/// Ends the script, for the reason that its guard holds.
pub(crate) fn stopped() -> Box<EvalAltResult> {
    EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into()
}

/// Refuses `count` values of type `T` before they are allocated, if they would break the limit.
pub(crate) fn make_room<T>(count: usize) -> Outcome<()> {
    let bytes = count.saturating_mul(size_of::<T>());
    if runtime().guard().admits(bytes) { Ok(()) } else { Err(stopped()) }
}

/// Lets a long loop in a binding be stopped.
pub(crate) fn poll() -> Outcome<()> {
    if runtime().guard().should_stop() { Err(stopped()) } else { Ok(()) }
}

pub(crate) trait OrFail<T> {
    fn or_fail(self) -> Outcome<T>;
}

impl<T, E: Display> OrFail<T> for Result<T, E> {
    fn or_fail(self) -> Outcome<T> {
        self.map_err(fail)
    }
}

/// Says where one of our own errors arose. Other errors carry their place already.
pub(crate) fn within(place: impl Display, error: EvalAltResult) -> Box<EvalAltResult> {
    match error {
        EvalAltResult::ErrorRuntime(message, at) if at.is_none() => {
            fail(format!("{place}: {message}"))
        }
        other => other.into(),
    }
}
