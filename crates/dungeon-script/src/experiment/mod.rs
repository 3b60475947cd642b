//! Experiments: running trials on every core, keeping them, and summing them up.

mod datum;
mod journal;
mod statistics;
mod summary;
mod sweep;
mod table;
mod workers;

pub(crate) use datum::Datum;
pub(crate) use journal::{Header, Journal, JournalError, digest};
pub(crate) use statistics::Estimate;
pub(crate) use summary::summary;
pub(crate) use sweep::{Record, Sweep, SweepError, Trial};
pub(crate) use table::{Table, TableError};
