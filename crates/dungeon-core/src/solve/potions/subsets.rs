//! The best order of potions, by a DP over the sets of those drunk.
//!
//! With `spare[S][j]` the health above the floor that is needed on stepping onto potion `j`, when
//! `j` and the rest of `S` count as drunk from then on:
//!
//! ```text
//! onward(S, i) = min(loss(i, goal), min over j outside S of loss(i, j) + spare[S + j][j])
//! spare[S][i]  = max(0, onward(S, i) − heal(i))
//! ```
//!
//! # Complexity
//! For `k` potions, `O(k² · 2ᵏ)` time and `k · 2ᵏ⁺³` bytes, whatever the grid: 160 MiB for 20.

use super::stations::{Stations, Stop};
use crate::interrupt::InterruptPoll;
use crate::solve::{SolveError, filled};

/// The most potions that this search takes.
pub(super) const MOST_POTIONS: usize = 20;

/// The loss of a leg that does not exist. Two of them still add up without overflow.
const NO_LEG: i64 = i64::MAX / 4;

/// The stops of a best route, where the goal can be reached.
pub(super) fn best_stops(
    stations: &Stations,
    poll: &mut InterruptPoll,
) -> Result<Vec<Stop>, SolveError> {
    let (count, goal) = (stations.potions(), stations.goal());
    let losses: Vec<Vec<i64>> = (0..goal)
        .map(|from| (0..=goal).map(|to| stations.least_loss(from, to).unwrap_or(NO_LEG)).collect())
        .collect();
    let everything = (1usize << count) - 1;
    let mut spare = filled(count << count, 0, poll)?;
    // The stations that can come next, each with the spare health that it needs.
    let options = |spare: &[i64], drunk: usize, options: &mut Vec<(usize, i64)>| {
        options.clear();
        options.push((goal, 0));
        let full = members(everything & !drunk);
        options.extend(full.map(|j| (j, spare[(drunk | 1 << j) * count + j])));
    };

    let mut next = Vec::new();
    for drunk in (1..=everything).rev() {
        options(&spare, drunk, &mut next);
        for i in members(drunk) {
            let onward =
                next.iter().fold(NO_LEG, |least, &(j, spare)| least.min(losses[i][j] + spare));
            spare[drunk * count + i] = (onward - stations.heal(i)).max(0);
        }
        poll.advance(count * count)?;
    }

    let (mut stops, mut drunk, mut at) = (Vec::new(), 0, stations.start());
    while at != goal {
        options(&spare, drunk, &mut next);
        // The goal comes first, so a potion that changes nothing is left alone.
        let best = next.iter().min_by_key(|&&(j, spare)| losses[at][j] + spare);
        at = best.map_or(goal, |&(station, _)| station);
        drunk |= 1 << at;
        stops.push((at, 0));
    }
    Ok(stops)
}

fn members(mut set: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
