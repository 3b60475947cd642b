//! The best order of potions, by the Held–Karp dynamic program over subsets.
//!
//! Let `spare[S][i]` be the health above the floor that the knight needs as he steps onto potion
//! `i`, where `S` is the set of potions drunk so far, with `i` among them. Let `loss(i, j)` be the
//! health lost on the leg from `i` to `j`. Then:
//!
//! ```text
//! onward(S, i) = min(loss(i, goal), min over j outside S of loss(i, j) + spare[S + j][j])
//! spare[S][i]  = max(0, onward(S, i) − heal(i))
//! ```
//!
//! The recurrence is first tried top-down with memoization, which visits few sets where the potions
//! lie in a line. If that visits too many, the whole table is filled bottom-up.
//!
//! # Complexity
//! For `k` potions, `O(k² · 2ᵏ)` time and `k · 2ᵏ⁺³` bytes, whatever the grid: 160 MiB for 20.

use std::collections::HashMap;

use super::stations::{Stations, Stop};
use crate::interrupt::InterruptPoll;
use crate::solve::{SolveError, filled};

/// The most potions that this search takes.
pub(super) const MOST_POTIONS: usize = 20;

/// The most states that the top-down attempt visits.
const MOST_STATES_TRIED: usize = 30_000;

/// The loss of a leg that does not exist. Two of them still add up without overflow.
const NO_LEG: i64 = i64::MAX / 4;

/// The stops of a best route. The goal must be reachable.
///
/// The stations are numbered with the potions first, then the start, and then the goal.
pub(super) fn best_stops(
    stations: &Stations,
    poll: &mut InterruptPoll,
) -> Result<Vec<Stop>, SolveError> {
    let count = stations.potions();
    let goal = stations.goal();
    let losses: Vec<Vec<i64>> = (0..goal)
        .map(|from| (0..=goal).map(|to| stations.least_loss(from, to).unwrap_or(NO_LEG)).collect())
        .collect();
    let orders = Orders { stations, losses };
    // Where few sets matter, as in a corridor, it is quicker to go from the top down.
    let mut memo = HashMap::new();
    let stops = orders.stops(|drunk, i| orders.spare(drunk, i, &mut memo));
    poll.advance(memo.len() * count * count)?;
    if let Some(stops) = stops {
        return Ok(stops);
    }
    let mut spare = filled(count << count, 0, poll)?;
    let mut next = Vec::new();
    for drunk in (1..1 << count).rev() {
        next.clear();
        next.push((goal, 0));
        next.extend(orders.undrunk(drunk).map(|j| (j, spare[(drunk | 1 << j) * count + j])));
        for i in members(drunk) {
            let onward = next
                .iter()
                .fold(NO_LEG, |least, &(j, spare)| least.min(orders.losses[i][j] + spare));
            spare[drunk * count + i] = (onward - stations.heal(i)).max(0);
        }
        poll.advance(count * count)?;
    }
    Ok(orders.stops(|drunk, j| Some(spare[drunk * count + j])).unwrap_or_default())
}

/// The stations, with the least loss from each to each.
struct Orders<'a> {
    stations: &'a Stations<'a>,
    losses: Vec<Vec<i64>>,
}

impl Orders<'_> {
    /// The potions that are not in the set `drunk`.
    fn undrunk(&self, drunk: usize) -> impl Iterator<Item = usize> + use<> {
        members(!drunk & ((1 << self.stations.potions()) - 1))
    }

    /// The stops of a best route, found by following the values of `spare`. It is `None` if `spare`
    /// gives up.
    fn stops(&self, mut spare: impl FnMut(usize, usize) -> Option<i64>) -> Option<Vec<Stop>> {
        let goal = self.stations.goal();
        let mut stops = Vec::new();
        let mut drunk = 0;
        let mut at = self.stations.start();
        while at != goal {
            // The goal comes first, so a potion that changes nothing is left alone.
            let mut best = (self.losses[at][goal], None);
            for j in self.undrunk(drunk) {
                best = best.min((self.losses[at][j] + spare(drunk | 1 << j, j)?, Some(j)));
            }
            at = best.1.unwrap_or(goal);
            drunk |= 1 << at;
            // A leg's length is only needed under a limit on moves.
            stops.push((at, 0));
        }
        Some(stops)
    }

    /// `spare[drunk][i]` by memoized recursion, or `None` once too many states have been visited.
    ///
    /// Potion `j` is not tried next if another undrunk potion lies on the way to it, since drinking
    /// that one first is at least as good.
    fn spare(
        &self,
        drunk: usize,
        i: usize,
        memo: &mut HashMap<(usize, usize), i64>,
    ) -> Option<i64> {
        if let Some(&spare) = memo.get(&(drunk, i)) {
            return Some(spare);
        }
        let sets: usize = 1 << self.stations.potions();
        // Past a sixteenth of the sets, filling the whole table is faster.
        if memo.len() >= (sets / 16).min(MOST_STATES_TRIED) {
            return None;
        }
        let loss = &self.losses[i];
        let mut onward = loss[self.stations.goal()];
        for j in self.undrunk(drunk) {
            // Ties are broken by index, so that two potions cannot rule each other out.
            let is_on_the_way =
                |k: usize| (loss[k], k) < (loss[j], j) && loss[k] + self.losses[k][j] <= loss[j];
            if !self.undrunk(drunk).any(is_on_the_way) {
                onward = onward.min(loss[j] + self.spare(drunk | 1 << j, j, memo)?);
            }
        }
        Some(*memo.entry((drunk, i)).or_insert((onward - self.stations.heal(i)).max(0)))
    }
}

/// The indices of the bits that are set.
fn members(mut set: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
