//! Dungeons made to order.
//!
//! First a route is planted that needs exactly the health asked for. Then the other cells are
//! filled so that no *stray*, a knight who leaves the route, does better.
//!
//! Those cells are dealt from a deck of ordinary random numbers. Where a stray could pass, a card
//! is chosen that kills him in time, and the cards left over go where no stray can reach. So the
//! grid has the numbers of a random one, and its potions lie off the route.

use super::Design;
use crate::{Cell, Grid, Random};

/// A cell of the planted route.
#[derive(Clone, Copy)]
struct Planted {
    number: i64,
    health_after: i64,
}

/// A stray knight who is dead, or who cannot get here.
const DEAD: i64 = 0;

/// After so many attempts, a route that stands out is accepted: some orders allow no other.
const STRICT_ATTEMPTS: usize = 100;

/// How many cards are looked at for one that fits, before one is made up.
const DRAWS: usize = 24;

pub(super) fn draw(
    design: &Design,
    health: i64,
    attempt: usize,
    random: &mut Random,
) -> Option<Grid> {
    let (low, high) = design.cell_range();
    let deck: Vec<i64> =
        (0..design.rows * design.cols).map(|_| random.between(low..=high)).collect();
    // Where a plain random grid may do, it is the best.
    let cells = if low >= 0 || !design.one_route && attempt % 8 < 7 {
        deck
    } else {
        let planted = plant(design, health, random)?;
        deal(design, health, &planted, deck, random)
            .filter(|cells| attempt >= STRICT_ATTEMPTS || !stands_out(&planted, cells))?
    };
    let cells = cells.into_iter().map(|cell| Cell::of(cell as i32));
    Some(Grid::from_cells(design.cols, cells.collect()))
}

/// Whether the route's cells are friendlier, on average, than the others.
fn stands_out(planted: &[Option<Planted>], cells: &[i64]) -> bool {
    let route = || planted.iter().flatten().map(|step| step.number);
    route().sum::<i64>() as f64 / route().count() as f64
        > cells.iter().sum::<i64>() as f64 / cells.len() as f64
}

/// A random route that needs just `health`, laid among the cells in reading order.
fn plant(design: &Design, mut health: i64, random: &mut Random) -> Option<Vec<Option<Planted>>> {
    let (low, high) = design.cell_range();
    let mut strides = [vec![1; design.cols - 1], vec![design.cols; design.rows - 1]].concat();
    random.shuffle(&mut strides);

    // Health falls to 1 at one step, and stays low all along, so that other routes die easily.
    let last = strides.len() as i64;
    let earliest =
        ((health - 2) / -low).max(if high < 0 { last } else { last - random.between(0..=3) });
    let lowest_step = earliest.clamp(0, last);
    let fall = ((health - 1) as f64 / (lowest_step + 1) as f64)
        .max(-low as f64 * (0.15 + 0.3 * random.fraction()));
    let leeway = (-low).min(high - low).max(2) as f64 * (0.6 + 0.5 * random.fraction());
    let opening = health as f64;

    let mut planted = vec![None; design.rows * design.cols];
    let mut index = 0;
    for (step, stride) in (0..).zip([0].into_iter().chain(strides)) {
        // The health after this cell must last to the end, and still fall to 1 in time.
        let least = (health + low).max(1 + (last - step) * (-high).max(0));
        let can_fall = if step <= lowest_step { 1 + (lowest_step - step) * -low } else { i64::MAX };
        let most = (health + high).min(can_fall);
        if least > most {
            return None;
        }
        let ceiling = (opening - fall * (step + 1) as f64).max(1.0) + leeway;
        let after = random.between(least..=(ceiling as i64).clamp(least, most));
        index += stride;
        planted[index] = Some(Planted { number: after - health, health_after: after });
        health = after;
    }
    Some(planted)
}

/// For each cell, the least health before it that would reach the goal if every cell off the route
/// were `harsh`. A stray with less can still be stopped.
fn needs_if_harsh(cols: usize, planted: &[Option<Planted>], harsh: i64) -> Vec<i64> {
    let mut needs = vec![0; planted.len()];
    for index in (0..planted.len()).rev() {
        needs[index] =
            (onward(&needs, cols, index) - planted[index].map_or(harsh, |step| step.number)).max(1);
    }
    needs
}

/// The smaller need of the two cells that can come next, or 1 after the goal.
fn onward(needs: &[i64], cols: usize, index: usize) -> i64 {
    let right = needs.get(index + 1).filter(|_| !(index + 1).is_multiple_of(cols));
    right.into_iter().chain(needs.get(index + cols)).copied().min().unwrap_or(1)
}

/// Fills the cells off the planted route from the deck, in reading order. It fails if some stray
/// cannot be stopped.
fn deal(
    design: &Design,
    health: i64,
    planted: &[Option<Planted>],
    mut deck: Vec<i64>,
    random: &mut Random,
) -> Option<Vec<i64>> {
    let cols = design.cols;
    let (low, high) = design.cell_range();
    let needs = needs_if_harsh(cols, planted, low + random.between(0..=(high.min(0) - low) / 3));
    // Strays are also kept weak, or stopping them would take long runs of the worst cell.
    let strongest = health.max(-low);

    let mut cells: Vec<Option<i64>> = planted.iter().map(|&step| Some(step?.number)).collect();
    deck.truncate(cells.iter().filter(|cell| cell.is_none()).count());
    // The best health after each cell of the row above. If the route need not be the only one, it
    // is enough that nobody gets through on one less.
    let mut strays = vec![DEAD; cols];
    strays[0] = health - 1;
    for (index, cell) in cells.iter_mut().enumerate() {
        let col = index % cols;
        let arriving = strays[col].max(if col > 0 { strays[col - 1] } else { DEAD });
        strays[col] = match planted[index] {
            Some(step) if design.one_route => step.health_after,
            _ if arriving == DEAD => DEAD,
            Some(step) => (arriving + step.number).max(DEAD),
            None => {
                let stops_him = onward(&needs, cols, index) - 1 - arriving;
                if stops_him < low {
                    return None;
                }
                let most = stops_him.min(low.max(strongest - arriving)).min(high);
                let fits =
                    (0..DRAWS).map(|_| random.below(deck.len())).find(|&at| deck[at] <= most);
                let card =
                    fits.map_or_else(|| random.between(low..=most), |at| deck.swap_remove(at));
                (arriving + *cell.insert(card)).max(DEAD)
            }
        };
    }
    random.shuffle(&mut deck);
    cells.into_iter().map(|cell| cell.or_else(|| deck.pop())).collect()
}
