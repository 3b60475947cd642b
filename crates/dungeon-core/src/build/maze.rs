//! Mazes, by a depth-first walk over a lattice of junctions.

use super::BuildError;
use super::layout::Rock;
use crate::{Move, Position, Random, memory};

pub(super) fn carve(rock: &mut Rock, loops: f64) -> Result<(), BuildError> {
    let [rows, cols] = [rock.rows, rock.cols].map(|length| lines(length, rock.random));
    let cell = |junction: Position| Position::new(rows[junction.row], cols[junction.col]);
    let index = |junction: Position| junction.row * cols.len() + junction.col;
    let around = |junction: Position| {
        let all = Move::STRAIGHT.map(|by| junction.moved(by)).into_iter();
        all.filter(|next| next.row < rows.len() && next.col < cols.len())
    };
    let mut passages = memory::filled(rows.len() * cols.len(), 0u8)?;
    let join = |rock: &mut Rock, passages: &mut [u8], pair: [Position; 2]| {
        rock.open(cell(pair[0]), cell(pair[1]));
        for junction in pair {
            passages[index(junction)] += 1;
        }
    };

    // Each dead end, with the junction before it.
    let mut dead_ends = Vec::new();
    let mut walk =
        vec![Position::new(rock.random.below(rows.len()), rock.random.below(cols.len()))];
    let mut choices = Vec::new();
    while let Some(&at) = walk.last() {
        choices.clear();
        choices.extend(around(at).filter(|&next| passages[index(next)] == 0));
        if let Some(&next) = rock.random.pick(&choices) {
            join(rock, &mut passages, [at, next]);
            walk.push(next);
        } else if let [.., before, _] | [before] = walk[..] {
            if at != before && passages[index(at)] == 1 {
                dead_ends.push([at, before]);
            }
            // The walk's first junction can be a dead end too.
            if walk.len() == 2 && passages[index(before)] == 1 {
                dead_ends.push([before, at]);
            }
            walk.pop();
        }
        rock.poll.advance(16)?;
    }

    rock.random.shuffle(&mut dead_ends);
    for &[end, before] in &dead_ends[..(dead_ends.len() as f64 * loops).ceil() as usize] {
        let choices: Vec<_> = around(end).filter(|&next| next != before).collect();
        if let Some(&next) = rock.random.pick(&choices).filter(|_| passages[index(end)] == 1) {
            join(rock, &mut passages, [end, next]);
        }
    }
    Ok(())
}

/// The rows or columns of the junctions. In an even length, one wall between them is twice as
/// thick.
fn lines(length: usize, random: &mut Random) -> Vec<usize> {
    let count = (length - 1) / 2;
    let shifted = if length.is_multiple_of(2) { 1 + random.below(count - 1) } else { count };
    (0..count).map(|line| 1 + 2 * line + usize::from(line >= shifted)).collect()
}
