//! Caves, carved as water would wear them.
//!
//! The rock gets a random hardness, which is blurred so that it varies smoothly. Carving starts
//! from one cell, and always takes the softest cell next to the hollow, using a bucket queue. So
//! the cave is connected, and its size is exact.

use super::BuildError;
use super::layout::Rock;
use crate::{Cell, memory};

/// Each pass of blurring makes the chambers larger and rounder.
const BLURS: usize = 3;
const AVERAGE: u16 = 1 << 15;
/// A hardness that no rock has. It marks the rim, and the cells that are already queued.
const UNAVAILABLE: u16 = u16::MAX;
/// Hardnesses that differ only in so many low bits share a bucket.
const COARSENESS: u16 = 5;

pub(super) fn carve(rock: &mut Rock, walls: f64) -> Result<(), BuildError> {
    let rows = rock.rows;
    let cols = rock.cols;
    let inside = (1..rows - 1).flat_map(|row| row * cols + 1..(row + 1) * cols - 1);
    // A rim that is a little harder keeps the chambers from lying flat against it.
    let mut hardness = memory::filled(rows * cols, AVERAGE + AVERAGE / 6)?;
    for index in inside.clone() {
        hardness[index] = (rock.random.bits() >> 48) as u16;
    }
    let mut blurred = hardness.clone();
    for stride in [1, cols].repeat(BLURS) {
        for index in inside.clone() {
            let three =
                [index - stride, index, index + stride].map(|index| u32::from(hardness[index]));
            blurred[index] = (three.iter().sum::<u32>() / 3) as u16;
        }
        std::mem::swap(&mut hardness, &mut blurred);
        rock.poll.advance(rows * cols)?;
    }
    blurred.fill(UNAVAILABLE);
    for index in inside {
        blurred[index] = hardness[index].min(UNAVAILABLE - 1);
    }
    let mut hardness = blurred;

    let mut frontier = vec![Vec::new(); 1 << (16 - COARSENESS)];
    let first = (1 + rock.random.below(rows - 2)) * cols + 1 + rock.random.below(cols - 2);
    let mut softest = 0;
    frontier[softest].push(first);
    hardness[first] = UNAVAILABLE;
    let hollow = (((rows - 2) * (cols - 2)) as f64 * (1.0 - walls)).round() as usize;
    for _ in 0..hollow.max(2) {
        let index = loop {
            match frontier[softest].pop() {
                Some(index) => break index,
                None => softest += 1,
            }
        };
        rock.cells[index] = Cell::ZERO;
        for next in [index - 1, index + 1, index - cols, index + cols] {
            let own = std::mem::replace(&mut hardness[next], UNAVAILABLE);
            if own != UNAVAILABLE {
                let bucket = usize::from(own >> COARSENESS);
                frontier[bucket].push(next);
                softest = softest.min(bucket);
            }
        }
        rock.poll.advance(16)?;
    }
    Ok(())
}
