//! The core's types as script values: their properties, operators, text and saved forms.

mod arithmetic;
mod documents;
mod grids;
mod results;

pub(crate) use arithmetic::register_operators;
pub(crate) use results::LACKED_TABLE;
