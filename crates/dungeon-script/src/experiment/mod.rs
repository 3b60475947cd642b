//! Experiments: running trials on every core, keeping them, and summing them up.

mod context;
mod datum;
mod journal;
mod statistics;
mod sweep;
mod table;
mod workers;

pub(crate) use context::{Caller, Context, Provenance};
pub(crate) use datum::Datum;
pub(crate) use journal::{Digest, Inputs, digest};
pub(crate) use statistics::{Estimate, summary};
pub(crate) use sweep::{Record, Sweep, SweepError, Trial};
pub(crate) use table::{Table, TableError};
