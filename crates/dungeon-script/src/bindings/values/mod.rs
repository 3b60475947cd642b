//! The workbench's own types as script values: their names, properties, text and saved forms.

mod arithmetic;
mod compare;
mod documents;
mod grids;
mod kept;
mod kind;
mod literal;
mod results;
mod rows;
mod saving;
mod showing;
mod tables;

use std::sync::Arc;

pub(super) use compare::{compare, equal};
use dungeon_core::{BigCount, Grid, Law, Puzzle, Replay, Trace};
pub(super) use literal::MAX_DEPTH;
pub(crate) use literal::{puzzle_literal, source_literal};
pub(crate) use results::LACKED_TABLE;
pub(super) use results::Solved;
use rhai::{Array, Dynamic, Module};
pub(super) use rows::{Dp, Row, Source};
pub(super) use saving::{save, to_json, to_value, write_json};
pub(crate) use showing::{describe, printed, shown};
pub(super) use showing::{short_literal, text};
pub(super) use tables::row as table_row;

use self::kind::{Getter, Kind, Object};
use super::{Outcome, convert};
use crate::check::Checked;
use crate::experiment::Table;
use crate::render::page::{Playable, Worksheet};
use crate::render::plot::Plot;
use crate::render::shading::Shading;

macro_rules! for_each_kind {
    ($action:ident) => {
        $action!(
            Grid,
            Row,
            Dp,
            Puzzle,
            Solved,
            Arc<Replay>,
            Arc<Trace>,
            BigCount,
            Law,
            Arc<Checked>,
            Arc<Worksheet>,
            Arc<Playable>,
            Arc<Shading>,
            Arc<Table>,
            Arc<Plot>
        )
    };
}

fn object(value: &Dynamic) -> Option<Box<dyn Object>> {
    macro_rules! find {
        ($($kind:ty),*) => {
            $(if let Some(found) = value.read_lock::<$kind>() {
                return Some(Box::new(found.clone()));
            })*
        };
    }
    if value.is_variant() || value.is_shared() {
        for_each_kind!(find);
    }
    None
}

/// Whether it is of a type that is neither ours nor one of Rhai's plain ones.
pub(super) fn is_foreign(value: &Dynamic) -> bool {
    let is_variant = value.read_lock::<Dynamic>().is_some_and(|inner| inner.is_variant());
    is_variant && object(value).is_none() && convert::range(value).is_none()
}

/// The name of each type, with its properties.
pub(crate) fn kinds() -> Vec<(&'static str, Vec<&'static str>)> {
    macro_rules! list {
        ($($kind:ty),*) => {
            vec![$((<$kind>::NAME, <$kind>::PROPERTIES.iter().map(|&(name, _)| name).collect())),*]
        };
    }
    for_each_kind!(list)
}

/// What can follow a value and a dot, apart from functions.
pub(crate) fn properties(value: &Dynamic) -> Vec<String> {
    if let Ok(map) = value.as_map_ref() {
        return map.keys().take(200).map(ToString::to_string).collect();
    }
    let name = object(value).map(|object| object.name());
    let own = kinds().into_iter().filter(|&(kind, _)| Some(kind) == name);
    own.flat_map(|(_, properties)| properties).map(str::to_owned).collect()
}

pub(super) fn to_array(value: &Dynamic) -> Outcome<Array> {
    if let Some(puzzle) = value.read_lock::<Puzzle>() {
        return to_array(&Dynamic::from(puzzle.grid().clone()));
    }
    object(value).and_then(|object| object.items()).unwrap_or_else(|| convert::members(value))
}

pub(super) fn register(module: &mut Module) {
    macro_rules! register {
        ($($kind:ty),*) => { $(kind::register::<$kind>(module);)* };
    }
    for_each_kind!(register);
    rows::register(module);
    arithmetic::register(module);
    compare::register(module);
    tables::register(module);
}
