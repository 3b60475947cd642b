//! Experiments: running trials on every core, keeping them, and summing them up.

pub(crate) mod bindings;
mod journal;
pub(crate) mod plot;
pub(crate) mod sweep;
pub(crate) mod table;
