//! All that scripts can call and handle, gathered from each feature's bindings.

use std::sync::Arc;

use dungeon_core::{Audit, BigCount, Grid, Law, Puzzle, Replay, Trace};
use rhai::{Dynamic, Module, exported_module};

use crate::checking::{self, CheckOptions, Checked};
use crate::containers::{self, Dict, Heap, Queue, Set};
use crate::experiments::bindings::evolve;
use crate::experiments::plot::{self, Means, Plot};
use crate::experiments::sweep::{self, Sweep};
use crate::experiments::table::{self, Table};
use crate::playing::{self, Playable};
use crate::puzzles::bindings::{building, designing, grids, making, random, searching, solving};
use crate::puzzles::{self, DESIGN_KEYS, TUNING_KEYS, Worksheet};
use crate::render::shading::Shading;
use crate::values::{AnyKind, Dp, Solved, any_kind, object};
use crate::workarounds::rows::Row;
use crate::{files, workarounds};

pub(super) const KINDS: &[AnyKind] = &[
    any_kind::<Grid>(),
    any_kind::<Row>(),
    any_kind::<Dp>(),
    any_kind::<Puzzle>(),
    any_kind::<Solved>(),
    any_kind::<Arc<Replay>>(),
    any_kind::<Arc<Trace>>(),
    any_kind::<Arc<Audit>>(),
    any_kind::<BigCount>(),
    any_kind::<Law>(),
    any_kind::<Arc<Checked>>(),
    any_kind::<Arc<Worksheet>>(),
    any_kind::<Arc<Playable>>(),
    any_kind::<Arc<Shading>>(),
    any_kind::<Arc<Table>>(),
    any_kind::<Arc<Plot>>(),
    any_kind::<Dict>(),
    any_kind::<Set>(),
    any_kind::<Queue>(),
    any_kind::<Heap>(),
];

type Topic = (&'static str, fn() -> Module);

/// The documented functions, by the manual's headings.
pub(super) const TOPICS: &[Topic] = &[
    ("Grids", || exported_module!(grids::functions)),
    ("Randomness", || exported_module!(random::functions)),
    ("Puzzles", || exported_module!(making::functions)),
    ("Files", || exported_module!(files::bindings::functions)),
    ("Solving", || exported_module!(solving::functions)),
    ("Explaining", || exported_module!(solving::explaining)),
    ("Checking", || exported_module!(checking::bindings::functions)),
    ("Designing", || exported_module!(designing::functions)),
    ("Building", || exported_module!(building::functions)),
    ("Evolving", || exported_module!(evolve::functions)),
    ("Playing", || exported_module!(playing::bindings::functions)),
    ("Searching", || exported_module!(searching::functions)),
    ("Sweeps", || exported_module!(sweep::bindings::functions)),
    ("Tables", || exported_module!(table::bindings::functions)),
    ("Plots", || exported_module!(plot::bindings::functions)),
    ("Scripts", || exported_module!(super::bindings::functions)),
    ("Arrays and numbers", || exported_module!(table::bindings::arrays::functions)),
    ("Containers", || exported_module!(containers::bindings::functions)),
];

/// The keys of the map that a function takes, other than rules.
pub(super) fn option_keys(function: &str) -> &'static [&'static str] {
    match function {
        "check" | "grade" => CheckOptions::KEYS,
        "design" => DESIGN_KEYS,
        "worksheet" => Worksheet::KEYS,
        "maze" => building::MAZE_KEYS,
        "caves" => building::CAVES_KEYS,
        "rooms" => building::ROOMS_KEYS,
        "scattered" => building::SCATTERED_KEYS,
        "tune" => TUNING_KEYS,
        "evolve" => evolve::EVOLVE_KEYS,
        "playable" => Playable::KEYS,
        "picture" => Shading::KEYS,
        "sweep" => Sweep::KEYS,
        "plot" => Means::KEYS,
        "summary" => table::bindings::SUMMARY_KEYS,
        "load_table" => files::bindings::LOAD_TABLE_KEYS,
        "fit" => table::bindings::FIT_KEYS,
        "histogram" => plot::bindings::HISTOGRAM_KEYS,
        "heatmap" => plot::bindings::HEATMAP_KEYS,
        _ => &[],
    }
}

/// Everything that scripts can call, apart from Rhai's own library.
pub(super) fn module() -> Module {
    let mut module = workarounds::stand_ins();
    for (_, topic) in TOPICS {
        module.combine(topic());
    }
    for kind in KINDS {
        (kind.register)(&mut module);
    }
    puzzles::bindings::register_operators(&mut module);
    table::bindings::register_operators(&mut module);
    table::bindings::arrays::register_longer_forms(&mut module);
    super::bindings::register_print(&mut module);
    containers::register_operators(&mut module);
    module.set_id("dungeon").build_index();
    module
}

/// The methods that are particular to a value's type.
pub(super) fn methods(value: &Dynamic) -> &'static [&'static str] {
    kind_of(value).map_or(&[], |kind| kind.methods)
}

/// What can follow a value and a dot, apart from functions.
pub(super) fn properties(value: &Dynamic) -> Vec<String> {
    if let Ok(map) = value.as_map_ref() {
        return map.keys().take(200).map(ToString::to_string).collect();
    }
    let Some(kind) = kind_of(value) else { return Vec::new() };
    (kind.properties)().into_iter().map(str::to_owned).collect()
}

fn kind_of(value: &Dynamic) -> Option<&'static AnyKind> {
    let name = object(value)?.name();
    KINDS.iter().find(|kind| kind.name == name)
}
