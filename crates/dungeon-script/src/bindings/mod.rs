//! The functions that scripts call, one file to a topic. A binding converts its arguments, calls
//! inward and converts the result.
//!
//! The doc comment on a function's first form is its help and its entry in the manual. Its example
//! is a shell transcript, which the tests run.

#![allow(unreachable_pub, reason = "`export_module` exports only what is `pub`")]

mod arrays;
mod building;
mod callback;
mod check;
mod closures;
mod convert;
mod designing;
mod errors;
mod files;
mod fingerprint;
mod grids;
mod playing;
mod plots;
mod predicates;
mod puzzles;
mod random;
pub(crate) mod runtime;
mod safeguards;
mod scripting;
mod searching;
mod solving;
mod sorting;
mod sweeping;
mod tables;
pub(crate) mod values;

pub(crate) use errors::{DURING, Outcome};
use rhai::{Module, exported_module};

use self::errors::{OrFail, during, fail, make_room, poll, stopped, within};
use crate::check::CheckOptions;
use crate::experiment::Sweep;
use crate::options::{DESIGN_KEYS, TUNING_KEYS};
use crate::render::page::{Playable, Worksheet};
use crate::render::plot::Means;
use crate::render::shading::Shading;

/// The documented functions, by the manual's headings.
pub(crate) fn topics() -> Vec<(&'static str, Module)> {
    vec![
        ("Grids", exported_module!(grids::functions)),
        ("Randomness", exported_module!(random::functions)),
        ("Puzzles", exported_module!(puzzles::functions)),
        ("Files", exported_module!(files::functions)),
        ("Solving", exported_module!(solving::functions)),
        ("Explaining", exported_module!(solving::explaining)),
        ("Checking", exported_module!(check::functions)),
        ("Designing", exported_module!(designing::functions)),
        ("Building", exported_module!(building::functions)),
        ("Playing", exported_module!(playing::functions)),
        ("Searching", exported_module!(searching::functions)),
        ("Sweeps", exported_module!(sweeping::functions)),
        ("Tables", exported_module!(tables::functions)),
        ("Plots", exported_module!(plots::functions)),
        ("Scripts", exported_module!(scripting::functions)),
        ("Arrays and numbers", exported_module!(arrays::functions)),
    ]
}

/// The keys of the map that a function takes, other than rules.
pub(crate) fn option_keys(function: &str) -> &'static [&'static str] {
    match function {
        "check" | "grade" => CheckOptions::KEYS,
        "design" => DESIGN_KEYS,
        "worksheet" => Worksheet::KEYS,
        "maze" => &["loops"],
        "caves" => &["walls"],
        "rooms" => &["count"],
        "scattered" => &["among"],
        "tune" => TUNING_KEYS,
        "playable" => Playable::KEYS,
        "picture" => Shading::KEYS,
        "sweep" => Sweep::KEYS,
        "plot" => Means::KEYS,
        "summary" => &["by"],
        "fit" => &["x", "y", "log"],
        "histogram" => &["bins", "title"],
        "heatmap" => &["x", "y", "value", "title"],
        _ => &[],
    }
}

/// Everything that scripts can call, apart from Rhai's own library.
pub(crate) fn module() -> Module {
    let mut module = exported_module!(safeguards::functions);
    module.combine(exported_module!(sorting::functions));
    module.combine(exported_module!(predicates::functions));
    predicates::register_by_name(&mut module);
    arrays::register_math_on_integers(&mut module);
    for (_, topic) in topics() {
        module.combine(topic);
    }
    values::register(&mut module);
    module.set_id("dungeon").build_index();
    module
}
