//! Weighted draws in constant time, by Walker's alias method.

use super::stream::multiply;
use crate::Cell;

/// Equally likely slots, each split between its own cell and one other.
#[derive(Clone, Debug)]
pub(super) struct AliasTable(Vec<Slot>);

#[derive(Clone, Copy, Debug)]
struct Slot {
    /// The share of the first cell, out of 2⁶⁴.
    share: u64,
    cells: [Cell; 2],
}

impl AliasTable {
    /// The weights are positive, with a finite sum.
    pub(super) fn new(weighted: &[(Cell, f64)]) -> Self {
        let total: f64 = weighted.iter().map(|&(_, weight)| weight).sum();
        let count = weighted.len();
        let mut sizes: Vec<f64> =
            weighted.iter().map(|&(_, weight)| weight / total * count as f64).collect();
        let mut slots: Vec<Slot> =
            weighted.iter().map(|&(cell, _)| Slot { share: 0, cells: [cell; 2] }).collect();
        let (mut small, mut large): (Vec<_>, Vec<_>) =
            (0..count).partition(|&slot| sizes[slot] < 1.0);
        while let (Some(short), Some(&donor)) = (small.pop(), large.last()) {
            slots[short].share = (sizes[short] * u64::MAX as f64) as u64;
            slots[short].cells[1] = weighted[donor].0;
            sizes[donor] -= 1.0 - sizes[short];
            if sizes[donor] < 1.0 {
                small.extend(large.pop());
            }
        }
        Self(slots)
    }

    #[inline]
    pub(super) fn draw(&self, bits: u64) -> Cell {
        let (slot, rest) = multiply(bits, self.0.len() as u64);
        let slot = &self.0[slot as usize];
        slot.cells[usize::from(rest >= slot.share)]
    }
}
