//! Experiments: running trials on every core, keeping them, and summing them up.

mod context;
mod datum;
mod groups;
mod journal;
mod naming;
mod reading;
pub(crate) mod rounding;
mod spelling;
pub(crate) mod statistics;
mod sweep;
mod table;
mod workers;

pub(crate) use context::{Caller, Context, Provenance};
pub(crate) use datum::Datum;
pub(crate) use groups::Groups;
pub(crate) use journal::{Causes, Digest, Input, Inputs, Reads, digest};
pub(crate) use reading::{may_be_table, read_table};
pub(crate) use spelling::field as csv_field;
pub(crate) use statistics::Estimate;
pub(crate) use sweep::{Record, Sweep, SweepError, Trial};
pub(crate) use table::{Table, TableError};
pub(crate) use workers::share_out;
