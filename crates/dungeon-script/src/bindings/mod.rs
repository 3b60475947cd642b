//! The functions that scripts call, one file to a topic. A binding converts its arguments, calls
//! inward and converts the result.
//!
//! The doc comment on a function's first form is its help and its entry in the manual. Its example
//! is a shell transcript, which the tests run.

#![allow(unreachable_pub, reason = "`export_module` exports only what is `pub`")]

mod arrays;
mod checking;
mod closures;
mod convert;
mod designing;
mod explain;
mod files;
mod grids;
mod puzzles;
mod random;
mod safeguards;
mod scripting;
mod solving;
mod sweeping;
mod tables;
pub(crate) mod values;

use std::fmt::Display;

use rhai::{Dynamic, EvalAltResult, Module, Position, exported_module};

use crate::runtime::runtime;

pub(crate) type Outcome<T> = Result<T, Box<EvalAltResult>>;

/// The documented functions, by the manual's headings.
pub(crate) fn topics() -> Vec<(&'static str, Module)> {
    vec![
        ("Grids", exported_module!(grids::functions)),
        ("Randomness", exported_module!(random::functions)),
        ("Puzzles", exported_module!(puzzles::functions)),
        ("Files", exported_module!(files::functions)),
        ("Solving", exported_module!(solving::functions)),
        ("Explaining", exported_module!(explain::functions)),
        ("Checking", exported_module!(checking::functions)),
        ("Designing", exported_module!(designing::functions)),
        ("Sweeps", exported_module!(sweeping::functions)),
        ("Tables and plots", exported_module!(tables::functions)),
        ("Scripts", exported_module!(scripting::functions)),
        ("Arrays and numbers", exported_module!(arrays::functions)),
    ]
}

/// The keys of the map that a function takes, other than rules.
pub(crate) fn option_keys(function: &str) -> &'static [&'static str] {
    match function {
        "check" => crate::judge::CheckOptions::KEYS,
        "design" => designing::SPEC_KEYS,
        "worksheet" => designing::SHEET_KEYS,
        "sweep" => sweeping::KEYS,
        "plot" => tables::PLOT_KEYS,
        _ => &[],
    }
}

/// Everything that scripts can call, apart from Rhai's own library.
pub(crate) fn module() -> Module {
    let mut module = exported_module!(safeguards::functions);
    for (_, topic) in topics() {
        module.combine(topic);
    }
    values::register(&mut module);
    module.set_id("dungeon").build_index();
    module
}

/// An error that a script can catch.
fn fail(message: impl Display) -> Box<EvalAltResult> {
    message.to_string().into()
}

/// Begins the name of a call that stands for circumstances. No function has a space in its name.
pub(crate) const DURING: &str = "this happened ";

/// An error, with what was going on when it arose.
fn during(circumstances: &str, cause: Box<EvalAltResult>) -> Box<EvalAltResult> {
    EvalAltResult::ErrorInFunctionCall(
        format!("{DURING}{circumstances}"),
        String::new(),
        cause,
        Position::NONE,
    )
    .into()
}

/// Ends the script, for the reason that its guard holds.
fn stopped() -> Box<EvalAltResult> {
    EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into()
}

/// Refuses `count` values of type `T` before they are allocated, if they would break the limit.
fn make_room<T>(count: usize) -> Outcome<()> {
    if runtime().guard().admits(count.saturating_mul(size_of::<T>())) {
        Ok(())
    } else {
        Err(stopped())
    }
}

trait OrFail<T> {
    fn or_fail(self) -> Outcome<T>;
}

impl<T, E: Display> OrFail<T> for Result<T, E> {
    fn or_fail(self) -> Outcome<T> {
        self.map_err(fail)
    }
}

/// Says where one of our own errors arose. Other errors carry their place already.
fn within(place: impl Display, error: EvalAltResult) -> Box<EvalAltResult> {
    match error {
        EvalAltResult::ErrorRuntime(message, at) if at.is_none() => {
            fail(format!("{place}: {message}"))
        }
        other => other.into(),
    }
}
