//! Mistakes in the Dungeon Game.

mod adds_cell;
mod allows_zero;
mod best_sum;
mod forward_best_health;
mod forward_least_need;
mod greedy;
mod ignores_potions;
mod no_clamp;
mod worse_neighbor;

pub(super) const MISTAKES: &[super::Mistake] = &[
    greedy::MISTAKE,
    forward_best_health::MISTAKE,
    forward_least_need::MISTAKE,
    no_clamp::MISTAKE,
    adds_cell::MISTAKE,
    worse_neighbor::MISTAKE,
    best_sum::MISTAKE,
    ignores_potions::MISTAKE,
    allows_zero::MISTAKE,
];
