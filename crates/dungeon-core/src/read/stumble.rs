//! Faults on their way out of the reader.

use std::fmt;

use super::{ReadError, ReadFault};
use crate::GridError;
use crate::spelling::excerpt;

/// A fault at a byte of the text. Lines are counted only if it is reported.
#[derive(Debug)]
pub(super) struct Stumble {
    at: Option<usize>,
    fault: Box<ReadFault>,
}

pub(super) type Read<T> = Result<T, Stumble>;

impl Stumble {
    pub(super) fn at(at: usize, fault: impl Into<ReadFault>) -> Self {
        Self { at: Some(at), fault: Box::new(fault.into()) }
    }

    pub(super) fn expected(at: usize, wanted: &'static str, found: impl fmt::Display) -> Self {
        let found = format!("`{}`", excerpt(&found.to_string()));
        Self::at(at, ReadFault::Expected { wanted, found })
    }

    /// A fault in building a grid, told in terms of the text.
    pub(super) fn in_row(at: usize, error: GridError) -> Self {
        match error {
            GridError::Ragged { found, expected, .. } => {
                Self::at(at, ReadFault::Ragged { found, expected })
            }
            other => Self::at(at, other),
        }
    }

    pub(super) fn moved_to(self, at: usize) -> Self {
        Self { at: Some(at), ..self }
    }

    pub(super) fn locate(self, text: &str) -> ReadError {
        let place = self.at.map(|at| {
            let before = &text[..text.floor_char_boundary(at)];
            let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
            (1 + count_lines(before), 1 + before[line_start..].chars().count())
        });
        ReadError::new(place, self.fault)
    }
}

impl<F: Into<ReadFault>> From<F> for Stumble {
    fn from(fault: F) -> Self {
        Self { at: None, fault: Box::new(fault.into()) }
    }
}

pub(super) fn count_lines(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}
