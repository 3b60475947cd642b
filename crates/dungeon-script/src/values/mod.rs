//! Script values to Rust ones and back. With the workarounds and each feature's `bindings`, this is
//! all that knows Rhai.
//!
//! A binding converts its arguments, calls inward and converts the result. The doc comment on a
//! function's first form is its help and its entry in the manual. Its example is a shell
//! transcript, which the tests run.

// From the bottom up.
mod kind;

mod runtime;

mod errors;
mod plain;
pub(crate) mod shared;
pub(crate) mod stepped_ranges;

mod literal;

mod showing;

pub(crate) mod convert;

mod compare;
mod saving;

mod puzzles;
mod register;

mod cells;

pub(crate) use cells::{Dp, Solved, Source};
pub(crate) use compare::{compare, equal};
pub(crate) use errors::{
    DURING, OrFail, during, fail, fail_with_help, make_room, poll, split_help, stopped, with_help,
    within,
};
pub(crate) use kind::{AnyKind, Constructor, Getter, Kind};
pub(crate) use literal::{container_addresses, puzzle_literal, source_literal};
pub(crate) use puzzles::{
    overridden, overrides, puzzle_in, rules_around, to_grid, to_level, to_puzzle, under_rules_of,
    with_rules,
};
pub(crate) use register::{
    any_kind, changing_a_constant, register_index_setter, register_variadic,
};
pub(crate) use runtime::{Running, Runtime, object, runtime};
pub(crate) use saving::{
    checked_options, key, no_json, options, require_finite, to_json, to_value, write_json,
    write_list, written,
};
pub(crate) use showing::{as_literal, describe, printed, room_to_show, short_literal, shown, text};

pub(crate) type Outcome<T> = Result<T, Box<rhai::EvalAltResult>>;
