//! Rooms, by binary space partitioning: the level is cut in two until each plot has one room, and a
//! corridor crosses each cut.

use std::ops::Range;

use super::BuildError;
use super::layout::Rock;
use crate::Position;

/// The least side of a plot: a wall, and two cells of a room.
const PLOT: usize = 3;
const CELLS_A_ROOM: usize = 80;

/// A rectangle, as its rows and its columns. The first row and column stay wall, to separate it
/// from its neighbours.
type Plot = [Range<usize>; 2];

pub(super) fn carve(rock: &mut Rock, count: Option<usize>) -> Result<(), BuildError> {
    let whole = [0..rock.rows - 1, 0..rock.cols - 1];
    let most = whole.iter().map(|side| side.len() / PLOT).product();
    let count = count.unwrap_or((rock.rows * rock.cols / CELLS_A_ROOM).max(2).min(most));
    if !(1..=most).contains(&count) {
        return Err(BuildError::RoomCount { count, most });
    }
    divide(rock, whole, count, &mut Vec::new())
}

/// Carves `count` joined rooms, and adds a cell of each to `hubs`, where corridors meet.
fn divide(
    rock: &mut Rock,
    plot: Plot,
    count: usize,
    hubs: &mut Vec<[usize; 2]>,
) -> Result<(), BuildError> {
    let position = |[row, col]: [usize; 2]| Position::new(row, col);
    if count == 1 {
        let [rows, cols] = plot.map(|side| {
            let room = side.len() - 1;
            let length =
                rock.random.between((room as i64 / 2).max(2)..=(room as i64 - 1).max(2)) as usize;
            let first = side.start + 1 + rock.random.below(room - length + 1);
            first..first + length
        });
        rock.open(position([rows.start, cols.start]), position([rows.end - 1, cols.end - 1]));
        rock.poll.advance(16 * rows.len() * cols.len())?;
        hubs.push([rows, cols].map(|side| side.start + rock.random.below(side.len())));
        return Ok(());
    }

    // Cut across the longer side, near the middle, and so that each half has space for its rooms.
    let axis = usize::from(plot[1].len() >= plot[0].len());
    let side = plot[axis].clone();
    let across = plot[1 - axis].len() / PLOT;
    let strips = side.len() / PLOT;
    let share = (count / 2) as f64 / count as f64 + 0.2 * (rock.random.fraction() - 0.5);
    let own_strips = ((strips as f64 * share).round() as usize).clamp(1, strips - 1);
    let cut = side.start + own_strips * PLOT + rock.random.below(side.len() % PLOT + 1);
    let fewest = count.saturating_sub((strips - own_strips) * across).max(1);
    let own_count = ((count * own_strips + strips / 2) / strips)
        .clamp(fewest, (own_strips * across).min(count - 1));

    // Join the room nearest the cut in one half to the room nearest that one in the other.
    let mut crossing = plot.clone().map(|side| side.start + rock.random.below(side.len()));
    crossing[axis] = cut;
    let mut ends = [Position::default(); 2];
    let halves = [(side.start..cut, own_count), (cut..side.end, count - own_count)];
    for (end, (half, count)) in ends.iter_mut().zip(halves) {
        let mut plot = plot.clone();
        let first = hubs.len();
        plot[axis] = half;
        divide(rock, plot, count, hubs)?;
        let own = hubs[first..].iter().copied().map(position);
        *end =
            own.min_by_key(|hub| hub.distance(position(crossing))).expect("each half has a room");
        crossing = [end.row, end.col];
    }
    let bend = Position::new(ends[axis].row, ends[1 - axis].col);
    for end in ends {
        rock.open(end, bend);
    }
    Ok(())
}
