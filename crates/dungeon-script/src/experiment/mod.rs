//! Experiments: running trials on every core, keeping them, and summing them up.

mod journal;
mod statistics;
mod sweep;
mod table;

pub(crate) use journal::{Header, Journal, JournalError, digest};
pub(crate) use statistics::{Estimate, summary};
pub(crate) use sweep::{Record, Sweep, SweepError, Trial};
pub(crate) use table::{Datum, Table, TableError};
